// The product of two words in GF(2)[x]. Combinational.
//
// Level 0 multiplies a by each three bits of b; every further level joins six of those below it.
// A node that stands for n bits of b is Width + n - 1 bits wide, so no level carries zeros.
module pqc_clmul #(
    parameter int Width = 8
) (
    input  logic [  Width-1:0] a_i,
    input  logic [  Width-1:0] b_i,
    output logic [2*Width-2:0] product_o
);

  localparam int Levels = Width <= 3 ? 1 : Width <= 18 ? 2 : Width <= 108 ? 3 : Width <= 648 ? 4 : 6;

  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Span = 3 * 6 ** level;

    for (genvar node = 0; node < pqc_pkg::ceil_div(Width, Span); node++) begin : g_node
      localparam int Rows = Width - node * Span < Span ? Width - node * Span : Span;
      logic [Width+Rows-2:0] sum;

      if (level == 0) begin : g_rows
        pqc_clmul3 #(.Width(Width), .Rows(Rows)) u_rows (.a_i, .b_i(b_i[3*node+:Rows]), .product_o(sum));
      end else begin : g_join
        localparam int Stride = Span / 6;
        localparam int Ways = pqc_pkg::ceil_div(Rows, Stride);
        localparam int WayBits = Width + Stride - 1;
        logic [Ways*WayBits-1:0] words;
        logic [Width+Ways*Stride-2:0] joined;
        logic unused_zeros;  // above the last way, if that is short

        for (genvar way = 0; way < Ways; way++) begin : g_way
          assign words[way*WayBits+:WayBits] = WayBits'(g_level[level-1].g_node[6*node+way].sum);
        end
        pqc_staggered_xor #(.Ways(Ways), .Width(WayBits), .Stride(Stride)) u_join (
            .words_i(words), .sum_o(joined)
        );
        assign sum = joined[Width+Rows-2:0];
        assign unused_zeros = joined == '0;
      end
    end
  end
  assign product_o = g_level[Levels-1].g_node[0].sum;

endmodule
