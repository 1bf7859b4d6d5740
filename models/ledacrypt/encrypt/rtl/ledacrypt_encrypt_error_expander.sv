// Turns a block's ascending positions into its dense words: a cycle for each position and one for
// each word. It works only while a word is wanted, so its time does not depend on where they lie.
module ledacrypt_encrypt_error_expander #(
    parameter  int Bw          = 8,
    parameter  int Words       = 1,
    parameter  int WeightBits  = 1,
    localparam int AddressBits = pqc_pkg::index_bits(Words),
    localparam int OffsetBits  = pqc_pkg::index_bits(Bw)
) (
    input  logic                              clk_i,
    input  logic                              starts_i,
    input  logic [            WeightBits-1:0] weight_i,
    input  logic                              position_valid_i,
    input  logic [AddressBits+OffsetBits-1:0] position_i,
    output logic                              takes_position_o,
    output logic [            WeightBits-1:0] remaining_o,
    input  logic                              wanted_i,
    output logic                              word_valid_o,
    input  logic                              word_taken_i,
    output logic [                    Bw-1:0] word_o,
    output logic                              is_last_o
);

  logic [AddressBits-1:0] address_q;
  logic sees_position, is_here;

  assign sees_position = remaining_o != '0 && position_valid_i;
  assign is_here = sees_position && position_i[OffsetBits+:AddressBits] == address_q;
  assign takes_position_o = wanted_i && is_here;
  assign word_valid_o = wanted_i && (remaining_o == '0 || (sees_position && !is_here));
  assign is_last_o = address_q == AddressBits'(Words - 1);

  always_ff @(posedge clk_i) begin
    if (starts_i) remaining_o <= weight_i;
    else if (takes_position_o) remaining_o <= remaining_o - 1'b1;

    if (starts_i || word_taken_i) begin
      address_q <= starts_i ? '0 : address_q + 1'b1;
      word_o <= '0;
    end else if (takes_position_o) begin
      word_o <= word_o | Bw'(1) << position_i[0+:OffsetBits];
    end
  end

endmodule
