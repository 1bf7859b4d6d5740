// Walks the items of the responses in the order in which a signature holds them.
module picnic_signature_cursor #(
    parameter  int SeedBits       = 128,
    parameter  int Gates          = 129,
    parameter  int Repetitions    = 2,
    localparam int RepetitionBits = picnic_pkg::RepetitionBits
) (
    input  logic                             clk_i,
    input  logic                             rewind_i,
    input  logic                             advance_i,
    input  logic [                      1:0] first_challenge_i,
    input  logic [                      1:0] next_challenge_i,  // of the following repetition
    output logic [                      1:0] challenge_o,
    output logic [picnic_pkg::PlaceBits-1:0] place_o,
    output logic [                      5:0] bytes_o,
    output logic                             has_tail_o,
    output logic                             is_last_o,
    output logic                             at_end_o
);

  localparam logic [2:0] Commitment = 3'd0, Transcript = 3'd1, FirstSeed = 3'd2, SecondSeed = 3'd3;
  localparam logic [2:0] KeyShare = 3'd4;

  logic [RepetitionBits-1:0] repetition_q;
  logic [2:0] part_q, field;
  logic [3:0] word_q;
  logic [1:0] player, challenge_q;
  logic is_first_q, ends_part, ends_repetition;

  assign challenge_o = is_first_q ? first_challenge_i : challenge_q;
  assign field = part_q == Commitment ? picnic_pkg::Commitments
               : part_q == Transcript ? picnic_pkg::Transcripts
               : part_q == KeyShare ? picnic_pkg::KeyShares : picnic_pkg::Seeds;
  assign player = part_q == Commitment ? picnic_pkg::previous_player(challenge_o)
                : part_q == FirstSeed ? challenge_o : picnic_pkg::next_player(challenge_o);
  assign place_o = {field, player, word_q, repetition_q};
  assign has_tail_o = part_q == Transcript && word_q == 4'(picnic_pkg::body_words(Gates) - 1);
  assign bytes_o = has_tail_o ? 6'(16 + picnic_pkg::tail_bits(Gates) / 8)
                 : part_q == Transcript ? 6'd16 : 6'(SeedBits / 8);

  assign ends_part = part_q == Commitment ? word_q[0] : part_q != Transcript || has_tail_o;
  assign ends_repetition = part_q == KeyShare || part_q == SecondSeed && challenge_o == '0;
  assign is_last_o = ends_repetition && repetition_q == RepetitionBits'(Repetitions - 1);
  assign at_end_o = repetition_q == RepetitionBits'(Repetitions);

  always_ff @(posedge clk_i) begin
    if (rewind_i) begin
      {repetition_q, part_q, word_q} <= '0;
      is_first_q <= 1'b1;
    end else if (advance_i) begin
      word_q <= ends_part ? '0 : word_q + 1'b1;
      if (ends_part) part_q <= ends_repetition ? Commitment : part_q + 1'b1;
      if (ends_repetition) begin
        repetition_q <= repetition_q + 1'b1;
        {is_first_q, challenge_q} <= {1'b0, next_challenge_i};
      end
    end
  end

endmodule
