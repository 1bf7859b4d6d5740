// One carry-less multiplier of two words, and Comba's accumulator of twice that width.
//
// A slot's words arrive and Karatsuba's sums of parts are formed; a cycle later they are
// multiplied; a cycle after that the product is added, and a finished column leaves.
//
// In round r the unit makes product r * Units + index_i. Digit i of that number in base 3 says what
// it takes at level i: the low half (0), the sum of both halves (1) or the high half (2).
module ledacrypt_ddm_schoolbook #(
    parameter  int Bw        = 8,
    parameter  int Levels    = 1,
    parameter  int Units     = 1,
    localparam int Parts     = 1 << Levels,
    localparam int Rounds    = 3 ** Levels / Units,
    localparam int RoundBits = pqc_pkg::index_bits(Rounds)
) (
    input  logic                 clk_i,
    input  logic [          1:0] index_i,  // constant
    input  logic [ Parts*Bw-1:0] a_i,
    input  logic [ Parts*Bw-1:0] b_i,
    input  logic [RoundBits-1:0] slot_round_i,
    input  logic [    Parts-1:0] live_a_i,  // the parts that have a word here, rather than padding
    input  logic [    Parts-1:0] live_b_i,
    input  logic                 accumulates_i,
    input  logic                 ends_column_i,
    output logic [       Bw-1:0] column_o
);

  // Bit {round, index}: that product's operands take the part.
  function automatic logic [(4<<RoundBits)-1:0] takers_of(input integer part);
    takers_of = '0;
    for (int product = 0; product < Rounds * Units; product++) begin
      takers_of[product/Units*4+product%Units] = 1'b1;
      for (int level = 0; level < Levels; level++) begin
        if (product / 3 ** level % 3 == 2 - 2 * (part >> level & 1)) begin
          takers_of[product/Units*4+product%Units] = 1'b0;
        end
      end
    end
  endfunction

  logic [Parts-1:0] parts;
  logic [Bw-1:0] x_d, x_q, y_d, y_q;
  logic [2*Bw-2:0] product_d, product_q, sum_q, total;

  for (genvar part = 0; part < Parts; part++) begin : g_part
    localparam logic [(4<<RoundBits)-1:0] Takers = takers_of(part);
    assign parts[part] = Takers[{slot_round_i, index_i}];
  end

  pqc_masked_xor #(.Count(Parts), .Width(Bw)) u_sum_a (.words_i(a_i), .mask_i(parts & live_a_i), .word_o(x_d));
  pqc_masked_xor #(.Count(Parts), .Width(Bw)) u_sum_b (.words_i(b_i), .mask_i(parts & live_b_i), .word_o(y_d));
  pqc_clmul #(.Width(Bw)) u_multiplier (.a_i(x_q), .b_i(y_q), .product_o(product_d));

  assign total = sum_q ^ product_q;
  assign column_o = total[Bw-1:0];

  always_ff @(posedge clk_i) begin
    x_q <= x_d;
    y_q <= y_d;
    product_q <= product_d;
    sum_q <= !accumulates_i ? '0 : ends_column_i ? total >> Bw : total;
  end

endmodule
