// The XOR of those of Count words whose mask bit is set. Combinational.
module pqc_masked_xor #(
    parameter int Count = 2,
    parameter int Width = 1
) (
    input  logic [Count*Width-1:0] words_i,
    input  logic [      Count-1:0] mask_i,
    output logic [      Width-1:0] word_o
);

  localparam int Groups = pqc_pkg::ceil_div(Count, 3);

  logic [3*Groups*Width-1:0] words;
  logic [3*Groups-1:0] mask;
  logic [Groups*Width-1:0] sums;

  assign words = (3 * Groups * Width)'(words_i);
  assign mask  = (3 * Groups)'(mask_i);

  for (genvar group = 0; group < Groups; group++) begin : g_group
    pqc_and_xor3 #(.Width(Width)) u_group (
        .words_i(words[3*group*Width+:3*Width]),
        .flags_i(mask[3*group+:3]),
        .sum_o  (sums[group*Width+:Width])
    );
  end
  pqc_xor_tree #(.Count(Groups), .Width(Width)) u_tree (.words_i(sums), .word_o);

endmodule
