// One of Count words, chosen by its index. Combinational.
//
// A tree of 4:1 multiplexers, a LUT per bit each. An indexed part-select says the same, but
// synthesis builds a barrel shifter for it unless Width is a power of two.
module pqc_select #(
    parameter  int Count     = 2,
    parameter  int Width     = 1,
    localparam int IndexBits = pqc_pkg::index_bits(Count)
) (
    input  logic [Count*Width-1:0] words_i,
    input  logic [  IndexBits-1:0] index_i,
    output logic [      Width-1:0] word_o
);

  localparam int Levels = pqc_pkg::ceil_div(IndexBits, 2);

  logic [2*Levels-1:0] index;
  assign index = (2 * Levels)'(index_i);

  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Inputs = pqc_pkg::ceil_div(Count, 1 << 2 * level);
    localparam int Outputs = pqc_pkg::ceil_div(Inputs, 4);
    logic [ Inputs*Width-1:0] words;
    logic [Outputs*Width-1:0] chosen;

    if (level == 0) begin : g_first
      assign words = words_i;
    end else begin : g_next
      assign words = g_level[level-1].chosen;
    end
    for (genvar node = 0; node < Outputs; node++) begin : g_node
      localparam int Ways = Inputs - 4 * node < 4 ? Inputs - 4 * node : 4;
      pqc_mux4 #(.Ways(Ways), .Width(Width)) u_mux (
          .words_i(words[4*node*Width+:Ways*Width]),
          .index_i(index[2*level+:2]),
          .word_o (chosen[node*Width+:Width])
      );
    end
  end
  assign word_o = g_level[Levels-1].chosen;

endmodule
