"""SystemVerilog: its sources for one point, simulation under Verilator, export and synthesis."""
