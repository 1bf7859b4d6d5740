// A small table read from a hex file, with a combinational read: LUTs on an FPGA.
module pqc_async_rom #(
    parameter  int Depth       = 2,
    parameter  int Width       = 1,
    parameter      File        = "",
    localparam int AddressBits = pqc_pkg::index_bits(Depth)
) (
    input  logic [AddressBits-1:0] read_address_i,
    output logic [      Width-1:0] read_data_o
);

  logic [Width-1:0] words[0:Depth-1];

  // Yosys also elaborates the module with its default, empty, name.
  initial if (File != "") $readmemh(File, words);

  assign read_data_o = words[read_address_i];

endmodule
