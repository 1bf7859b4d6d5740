// Walks through a matrix row by row. A row is stored in words of PathWidth entries, and each word
// is cut into pieces of at most eight, which is what a packer can take.
module less_core_row_cursor #(
    parameter  int Rows        = 2,
    parameter  int Columns     = 2,
    parameter  int PathWidth   = 1,
    parameter  int EntrySize   = 1,  // in the units of size_o
    localparam int RowWords    = pqc_pkg::ceil_div(Columns, PathWidth),
    localparam int Pieces      = pqc_pkg::ceil_div(PathWidth, 8),
    localparam int RowBits     = pqc_pkg::index_bits(Rows),
    localparam int WordBits    = pqc_pkg::index_bits(RowWords),
    localparam int PieceBits   = pqc_pkg::index_bits(Pieces),
    localparam int SizeBits    = pqc_pkg::count_bits(8 * EntrySize)
) (
    input  logic                 clk_i,
    input  logic                 clear_i,
    input  logic                 step_i,
    output logic [  RowBits-1:0] row_o,
    output logic [ WordBits-1:0] word_o,
    output logic [PieceBits-1:0] piece_o,
    output logic [ SizeBits-1:0] size_o,
    output logic                 ends_word_o,
    output logic                 last_o
);

  localparam int LastEntries = less_core_pkg::last_step(Columns, PathWidth);
  localparam int WordEndSize = EntrySize * less_core_pkg::last_step(PathWidth, 8);
  localparam int RowEndSize = EntrySize * less_core_pkg::last_step(LastEntries, 8);

  logic last_piece, last_word, last_row, ends_row;

  assign ends_row = last_word && piece_o == PieceBits'((LastEntries - 1) / 8);
  assign ends_word_o = ends_row || last_piece;
  assign last_o = ends_row && last_row;
  assign size_o = SizeBits'(ends_row ? RowEndSize : last_piece ? WordEndSize : 8 * EntrySize);

  less_core_counter #(.Limit(Pieces)) u_piece (
      .clk_i, .clear_i(clear_i || (step_i && ends_row)), .step_i, .value_o(piece_o), .last_o(last_piece)
  );
  less_core_counter #(.Limit(RowWords)) u_word (
      .clk_i, .clear_i, .step_i(step_i && ends_word_o), .value_o(word_o), .last_o(last_word)
  );
  less_core_counter #(.Limit(Rows)) u_row (
      .clk_i, .clear_i, .step_i(step_i && ends_row), .value_o(row_o), .last_o(last_row)
  );

endmodule
