// Finds the leftmost non-zero entry among the words being written, in three stages: zero
// detectors, a priority encoder, and a comparison with the best so far. Rows come in ascending
// order, so a tie keeps the lowest row.
module less_rref_pivot_search #(
    parameter  int Lanes       = 1,
    parameter  int EntryBits   = 1,
    parameter  int RowBits     = 1,
    parameter  int BeatBits    = 1,
    parameter  int AddressBits = 1,
    localparam int LaneBits    = pqc_pkg::index_bits(Lanes)
) (
    input  logic                       clk_i,
    input  logic                       rst_ni,
    input  logic [Lanes*EntryBits-1:0] word_i,
    // The token of that word, two cycles later.
    input  logic                       keep_search_i,
    input  logic                       keep_last_i,
    input  logic [        RowBits-1:0] keep_row_i,
    input  logic [    AddressBits-1:0] keep_base_i,
    input  logic [       BeatBits-1:0] keep_beat_i,
    // The answer; taking it starts the next search.
    input  logic                       take_pivot_i,
    output logic                       best_ready_o,
    output logic                       best_found_o,
    output logic [        RowBits-1:0] best_row_o,
    output logic [    AddressBits-1:0] best_base_o,
    output logic [       BeatBits-1:0] best_beat_o,
    output logic [       LaneBits-1:0] best_lane_o
);

  logic [Lanes-1:0] nonzero_d, nonzero_q;
  logic [LaneBits-1:0] encoded_lane_d, encoded_lane_q;
  logic any_d, any_q, is_better;

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_detector
    assign nonzero_d[lane] = word_i[lane*EntryBits+:EntryBits] != '0;
  end

  pqc_priority_encoder #(.Count(Lanes)) u_encoder (
      .flags_i(nonzero_q), .any_o(any_d), .index_o(encoded_lane_d)
  );

  assign is_better = keep_search_i && any_q &&
      (!best_found_o || {keep_beat_i, encoded_lane_q} < {best_beat_o, best_lane_o});

  always_ff @(posedge clk_i) begin
    nonzero_q      <= nonzero_d;
    any_q          <= any_d;
    encoded_lane_q <= encoded_lane_d;
    if (is_better) begin
      best_found_o <= 1'b1;
      best_row_o   <= keep_row_i;
      best_base_o  <= keep_base_i;
      best_beat_o  <= keep_beat_i;
      best_lane_o  <= encoded_lane_q;
    end
    if (keep_search_i) best_ready_o <= keep_last_i;
    if (!rst_ni || take_pivot_i) begin
      best_ready_o <= 1'b0;
      best_found_o <= 1'b0;
    end
  end

endmodule
