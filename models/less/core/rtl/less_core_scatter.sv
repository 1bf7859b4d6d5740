// A row register into which each of PathWidth lanes can write any column.
module less_core_scatter #(
    parameter  int N          = 4,
    parameter  int PathWidth  = 1,
    parameter  int EntryBits  = 1,
    localparam int ColumnBits = pqc_pkg::index_bits(N)
) (
    input  logic                            clk_i,
    input  logic                            clear_i,     // the columns that no lane writes
    input  logic [           PathWidth-1:0] writes_i,
    input  logic [PathWidth*ColumnBits-1:0] targets_i,
    input  logic [ PathWidth*EntryBits-1:0] products_i,
    output logic [         N*EntryBits-1:0] row_o
);

  // The targets are decoded in two halves, which all columns share.
  localparam int LowBits = (ColumnBits + 1) / 2;
  localparam int Lows = 1 << LowBits;
  localparam int Highs = pqc_pkg::ceil_div(N, Lows);

  for (genvar low = 0; low < Lows; low++) begin : g_low
    logic [PathWidth-1:0] hits;
    for (genvar lane = 0; lane < PathWidth; lane++) begin : g_lane
      assign hits[lane] = targets_i[lane*ColumnBits+:LowBits] == LowBits'(low);
    end
  end
  for (genvar high = 0; high < Highs; high++) begin : g_high
    logic [PathWidth-1:0] hits;
    for (genvar lane = 0; lane < PathWidth; lane++) begin : g_lane
      assign hits[lane] = writes_i[lane] && targets_i[lane*ColumnBits+:ColumnBits] >> LowBits == ColumnBits'(high);
    end
  end
  for (genvar column = 0; column < N; column++) begin : g_column
    localparam int High = column / Lows, Low = column % Lows;
    less_core_row_entry #(.PathWidth(PathWidth), .EntryBits(EntryBits)) u_entry (
        .clk_i,
        .clear_i,
        .high_hits_i(g_high[High].hits),
        .low_hits_i (g_low[Low].hits),
        .products_i,
        .entry_o    (row_o[column*EntryBits+:EntryBits])
    );
  end

endmodule
