// Multiplies the pairs of one word, and registers the sum of their products.
module my_design_multiplier #(
    parameter int Width = 15,
    parameter int Lanes = 4
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  logic                     valid_i,
    input  logic                     last_i,
    input  logic [2*Lanes*Width-1:0] pairs_i,
    output logic                     valid_o,
    output logic                     last_o,
    output logic [        Width-1:0] sum_o
);

  function automatic logic [Width-1:0] sum_of_products(input logic [2*Lanes*Width-1:0] pairs);
    sum_of_products = '0;
    for (int lane = 0; lane < Lanes; lane++) begin
      sum_of_products = sum_of_products + pairs[2*lane*Width+:Width] * pairs[(2*lane+1)*Width+:Width];
    end
  endfunction

  always_ff @(posedge clk_i) begin
    valid_o <= rst_ni && valid_i;
    last_o  <= rst_ni && valid_i && last_i;
    sum_o   <= sum_of_products(pairs_i);
  end

endmodule
