// Walks down each group of PathWidth columns in square tiles. A step is both a row of the tile and
// a column of it: the one before the corner turn, and the other after.
module less_core_tile_cursor #(
    parameter  int K           = 2,
    parameter  int M           = 2,
    parameter  int PathWidth   = 1,
    parameter  int Banks       = 1,  // of the column memory; each holds a tile's part of a column
    localparam int Tiles       = pqc_pkg::ceil_div(K, PathWidth),
    localparam int Groups      = pqc_pkg::ceil_div(M, PathWidth),
    localparam int RowBits     = pqc_pkg::index_bits(K),
    localparam int IndexBits   = pqc_pkg::index_bits(M),
    localparam int GroupBits   = pqc_pkg::index_bits(Groups),
    localparam int BankBits    = pqc_pkg::index_bits(Banks),
    localparam int AddressBits = pqc_pkg::index_bits(M * pqc_pkg::ceil_div(Tiles, Banks))
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  logic                   step_i,
    output logic [    RowBits-1:0] row_o,
    output logic                   has_row_o,     // not so in a tile's overhang
    output logic [  IndexBits-1:0] column_o,
    output logic                   has_column_o,
    output logic [  GroupBits-1:0] group_o,
    output logic [   BankBits-1:0] bank_o,
    output logic [AddressBits-1:0] base_o,        // the tile's address in that bank, for column 0
    output logic                   ends_group_o,
    output logic                   last_o
);

  localparam int LastRows = less_core_pkg::last_step(K, PathWidth);
  localparam int LastColumns = less_core_pkg::last_step(M, PathWidth);

  logic [pqc_pkg::index_bits(PathWidth)-1:0] line;
  logic [pqc_pkg::index_bits(Tiles)-1:0] unused_tile;
  logic [IndexBits-1:0] first_column_q;
  logic last_line, last_tile, last_bank, last_group, next_tile, next_group;

  assign ends_group_o = last_line && last_tile;
  assign last_o = ends_group_o && last_group;
  assign next_tile = step_i && last_line;
  assign next_group = step_i && ends_group_o;
  assign has_row_o = !last_tile || 32'(line) < LastRows;
  assign has_column_o = !last_group || 32'(line) < LastColumns;
  assign column_o = first_column_q + IndexBits'(line);

  less_core_counter #(.Limit(PathWidth)) u_line (.clk_i, .clear_i, .step_i, .value_o(line), .last_o(last_line));
  less_core_counter #(.Limit(Tiles)) u_tile (
      .clk_i, .clear_i, .step_i(next_tile), .value_o(unused_tile), .last_o(last_tile)
  );
  less_core_counter #(.Limit(Banks)) u_bank (
      .clk_i, .clear_i(clear_i || next_group), .step_i(next_tile), .value_o(bank_o), .last_o(last_bank)
  );
  less_core_counter #(.Limit(Groups)) u_group (
      .clk_i, .clear_i, .step_i(next_group), .value_o(group_o), .last_o(last_group)
  );

  always_ff @(posedge clk_i) begin
    if (step_i) row_o <= row_o + 1'b1;
    if (next_tile && last_bank) base_o <= base_o + AddressBits'(M);
    if (next_group) first_column_q <= first_column_q + IndexBits'(PathWidth);
    if (clear_i || next_group) begin
      row_o  <= '0;
      base_o <= '0;
    end
    if (clear_i) first_column_q <= '0;
  end

endmodule
