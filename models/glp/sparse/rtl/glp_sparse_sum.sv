// One column's sum: y and the lanes' shares, step by step, and whether it is within Bound of zero.
module glp_sparse_sum #(
    parameter int Lanes = 1,
    parameter int YBits = 16,
    parameter int Bound = 16352
) (
    input  logic               clk_i,
    input  logic               first_i,
    input  logic [  YBits-1:0] y_i,
    input  logic [2*Lanes-1:0] shares_i,
    output logic [    YBits:0] z_o,
    output logic               in_range_o
);

  localparam int Levels = $clog2(Lanes);
  localparam int ZBits = YBits + 1;
  localparam logic signed [ZBits-1:0] Most = ZBits'(Bound);

  // A tree of adders, each level a bit wider than the one before.
  for (genvar level = 0; level <= Levels; level++) begin : g_level
    for (genvar node = 0; node << level < Lanes; node++) begin : g_node
      logic signed [level+1:0] sum;
      if (level == 0) begin : g_leaf
        assign sum = shares_i[2*node+:2];
      end else if (2 * node + 1 << level - 1 < Lanes) begin : g_pair
        assign sum = g_level[level-1].g_node[2*node].sum + g_level[level-1].g_node[2*node+1].sum;
      end else begin : g_single
        assign sum = (level + 2)'(g_level[level-1].g_node[2*node].sum);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    z_o <= (first_i ? {y_i[YBits-1], y_i} : z_o) + ZBits'(g_level[Levels].g_node[0].sum);
  end

  assign in_range_o = $signed(z_o) <= Most && $signed(z_o) >= -Most;

endmodule
