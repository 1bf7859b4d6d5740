// What the whole core shares during an operation: the keys, and the opening of the signature.
module picnic_registers #(
    parameter  int SeedBits    = 128,
    parameter  int Repetitions = 2,
    parameter  bit Signs       = 1,
    parameter  bit Verifies    = 1,
    localparam int OpeningBits = picnic_pkg::opening_bits(Repetitions)
) (
    input  logic                                  clk_i,
    input  logic                                  shift_key_i,
    input  logic [                          63:0] secret_word_i,
    input  logic                                  shift_public_key_i,
    input  logic                                  shift_opening_i,
    input  logic [                         127:0] public_word_i,
    input  logic                                  load_ciphertext_i,
    input  logic [                  SeedBits-1:0] ciphertext_i,
    input  logic                                  load_salt_i,
    input  logic [      picnic_pkg::SaltBits-1:0] salt_i,
    input  logic                                  shift_challenge_i,
    input  logic [                           1:0] value_i,
    output logic [                  SeedBits-1:0] key_o,
    output logic [                2*SeedBits-1:0] public_key_o,  // {plaintext, ciphertext}
    output logic [               OpeningBits-1:0] opening_o,     // {salt, challenge}
    input  logic [picnic_pkg::RepetitionBits-1:0] repetition_i,
    output logic [                           1:0] challenge_o,   // its value, a cycle later
    output logic [                           1:0] first_challenge_o
);

  localparam int ChallengeBits = OpeningBits - picnic_pkg::SaltBits;
  localparam int HeldBits = 128 * pqc_pkg::ceil_div(OpeningBits, 128);

  logic [2*SeedBits-1:0] public_key_q;
  logic [HeldBits-1:0] opening_q;
  logic [ChallengeBits-1:0] values, extended;
  logic [1:0] value;
  logic unused;

  assign public_key_o = public_key_q;
  assign opening_o = opening_q[0+:OpeningBits];
  assign first_challenge_o = values[1:0];
  assign unused = ^{repetition_i, values, shift_key_i, secret_word_i};

  picnic_mirror #(.Width(ChallengeBits)) u_values (
      .bits_i(opening_q[0+:ChallengeBits]), .bits_o(values)
  );
  picnic_mirror #(.Width(ChallengeBits)) u_extended (
      .bits_i(ChallengeBits'({value_i, values[2*Repetitions-1:2]})), .bits_o(extended)
  );
  pqc_select #(.Count(Repetitions), .Width(2)) u_value (
      .words_i(values[0+:2*Repetitions]), .index_i(repetition_i[0+:$clog2(Repetitions)]),
      .word_o(value)
  );

  always_ff @(posedge clk_i) begin
    challenge_o <= value;

    if (shift_public_key_i) public_key_q <= {public_word_i, public_key_q[2*SeedBits-1:128]};
    else if (Signs && load_ciphertext_i) public_key_q[0+:SeedBits] <= ciphertext_i;

    if (Verifies && shift_opening_i) begin
      opening_q <= {public_word_i, opening_q[HeldBits-1:128]};
    end else if (Signs) begin
      if (load_salt_i) opening_q[ChallengeBits+:picnic_pkg::SaltBits] <= salt_i;
      if (shift_challenge_i) opening_q[0+:ChallengeBits] <= extended;
    end
  end

  if (Signs) begin : g_key
    logic [SeedBits-1:0] key_q;
    assign key_o = key_q;
    always_ff @(posedge clk_i) if (shift_key_i) key_q <= {secret_word_i, key_q[SeedBits-1:64]};
  end else begin : g_no_key
    assign key_o = '0;
  end

endmodule
