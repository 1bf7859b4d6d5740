// The XOR of Count words, in levels that join six words each: a LUT per bit. Combinational.
module pqc_xor_tree #(
    parameter int Count = 2,
    parameter int Width = 1
) (
    input  logic [Count*Width-1:0] words_i,
    output logic [      Width-1:0] word_o
);

  localparam int Levels = Count <= 6 ? 1 : Count <= 36 ? 2 : Count <= 216 ? 3 : Count <= 1296 ? 4 : 6;

  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Inputs = pqc_pkg::ceil_div(Count, 6 ** level);
    localparam int Outputs = pqc_pkg::ceil_div(Inputs, 6);
    logic [ Inputs*Width-1:0] words;
    logic [Outputs*Width-1:0] sums;

    if (level == 0) begin : g_first
      assign words = words_i;
    end else begin : g_next
      assign words = g_level[level-1].sums;
    end
    for (genvar node = 0; node < Outputs; node++) begin : g_node
      localparam int Ways = Inputs - 6 * node < 6 ? Inputs - 6 * node : 6;
      pqc_xor6 #(.Ways(Ways), .Width(Width)) u_xor (
          .words_i(words[6*node*Width+:Ways*Width]), .word_o(sums[node*Width+:Width])
      );
    end
  end
  assign word_o = g_level[Levels-1].sums;

endmodule
