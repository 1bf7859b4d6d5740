// The lanes, the factor that they share, and the rescaled pivot row.
//
// A row's first word holds the pivot column. Its entry e there sets the factor for the whole row:
// 1/e times the row itself when scaling, e times the pivot row when eliminating.
module less_rref_row_arithmetic #(
    parameter  int Q             = 127,
    parameter  int Lanes         = 1,
    parameter  int Beats         = 1,
    parameter  int PipelineDepth = 4,
    parameter  bit InDsp         = 0,
    parameter      InverseFile   = "",
    localparam int EntryBits     = pqc_pkg::index_bits(Q),
    localparam int WordBits      = Lanes * EntryBits,
    localparam int LaneBits      = pqc_pkg::index_bits(Lanes),
    localparam int BeatBits      = pqc_pkg::index_bits(Beats)
) (
    input  logic                clk_i,
    input  logic [WordBits-1:0] input_i,
    input  logic [WordBits-1:0] word_i,
    input  logic [LaneBits-1:0] pivot_lane_i,
    // What the token in each stage asks for.
    input  logic                factor_first_i,
    input  logic                multiply_scales_i,
    input  logic [BeatBits-1:0] multiply_beat_i,
    input  logic                product_scales_i,
    input  logic [BeatBits-1:0] product_beat_i,
    input  logic                subtract_loads_i,
    input  logic                subtract_scales_i,
    output logic [WordBits-1:0] result_o
);

  logic [EntryBits-1:0] selected_entry, entry_q, inverse_q, factor;
  logic [WordBits-1:0] pivot_word, product;

  pqc_select #(.Count(Lanes), .Width(EntryBits)) u_select (
      .words_i(word_i), .index_i(pivot_lane_i), .word_o(selected_entry)
  );
  pqc_rom #(.Depth(Q), .Width(EntryBits), .File(InverseFile)) u_inverses (
      .clk_i, .read_i(factor_first_i), .read_address_i(selected_entry), .read_data_o(inverse_q)
  );
  always_ff @(posedge clk_i) begin
    if (factor_first_i) entry_q <= selected_entry;
  end
  assign factor = multiply_scales_i ? inverse_q : entry_q;

  pqc_async_ram #(.Depth(Beats), .Width(WordBits)) u_pivot_row (
      .clk_i,
      .write_i        (product_scales_i),
      .write_address_i(product_beat_i),
      .write_data_i   (product),
      .read_address_i (multiply_beat_i),
      .read_data_o    (pivot_word)
  );

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    less_rref_lane #(.Q(Q), .PipelineDepth(PipelineDepth), .InDsp(InDsp)) u_lane (
        .clk_i,
        .entry_i  (word_i[lane*EntryBits+:EntryBits]),
        .input_i  (input_i[lane*EntryBits+:EntryBits]),
        .multiply_scales_i,
        .factor_i (factor),
        .pivot_i  (pivot_word[lane*EntryBits+:EntryBits]),
        .product_o(product[lane*EntryBits+:EntryBits]),
        .subtract_loads_i,
        .subtract_scales_i,
        .result_o (result_o[lane*EntryBits+:EntryBits])
    );
  end

endmodule
