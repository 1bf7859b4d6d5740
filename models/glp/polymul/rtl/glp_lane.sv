// One multiply-accumulate lane modulo P. A product joins the sum Latency + 1 edges after its
// operands are in window_o and factor_i.
module glp_lane #(
    parameter  int P       = 8383489,
    parameter  int Latency = 19,
    localparam int Width   = pqc_pkg::index_bits(P)
) (
    input  logic             clk_i,
    input  logic [Width-1:0] window_i,  // from the lane below
    output logic [Width-1:0] window_o,
    input  logic [Width-1:0] factor_i,
    input  logic             shift_i,   // take sum_i, from the lane above, instead of accumulating
    input  logic [Width-1:0] sum_i,
    output logic [Width-1:0] sum_o
);

  logic [Width-1:0] product, product_q, plain;
  logic [Width:0] excess_q, lowered;

  pqc_deep_mod_mul #(.P(P), .Latency(Latency)) u_mod_mul (
      .clk_i, .a_i(window_o), .b_i(factor_i), .product_o(product)
  );

  // With product - P ready a cycle early, the loop holds one adder and not two in series.
  assign plain   = sum_o + product_q;
  assign lowered = {1'b0, sum_o} + excess_q;

  always_ff @(posedge clk_i) begin
    window_o  <= window_i;
    product_q <= product;
    excess_q  <= {1'b0, product} - (Width + 1)'(P);
    sum_o     <= shift_i ? sum_i : lowered[Width] ? plain : lowered[Width-1:0];
  end

endmodule
