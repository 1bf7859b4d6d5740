// Joins the same word of all accumulators into the output register. Their bits above P hold
// leftovers of the rotation, which are cut off here, once.
module ledacrypt_sdm_xor_tree #(
    parameter int Cores    = 1,
    parameter int Bw       = 8,
    parameter int TailBits = 8
) (
    input  logic                clk_i,
    input  logic                advances_i,
    input  logic                is_last_i,
    input  logic [Cores*Bw-1:0] sums_i,
    output logic [      Bw-1:0] product_o
);

  localparam logic [Bw-1:0] TailMask = {Bw{1'b1}} >> (Bw - TailBits);

  logic [Bw-1:0] merged;

  pqc_xor_tree #(.Count(Cores), .Width(Bw)) u_tree (.words_i(sums_i), .word_o(merged));

  always_ff @(posedge clk_i) begin
    if (advances_i) product_o <= is_last_i ? merged & TailMask : merged;
  end

endmodule
