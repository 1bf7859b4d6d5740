// An unsigned product as rows of shifts and adds, which synthesis leaves in LUTs. Combinational.
module pqc_lut_mul #(
    parameter int AWidth = 2,
    parameter int BWidth = 2
) (
    input  logic [       AWidth-1:0] a_i,
    input  logic [       BWidth-1:0] b_i,
    output logic [AWidth+BWidth-1:0] product_o
);

  // Each row retires one bit of the product, so every adder is only as wide as a.
  for (genvar row = 0; row < BWidth; row++) begin : g_row
    logic [AWidth-1:0] addend;
    logic [  AWidth:0] sum;
    assign addend = b_i[row] ? a_i : '0;
    if (row == 0) begin : g_first
      assign sum = {1'b0, addend};
    end else begin : g_next
      assign sum = {1'b0, g_row[row-1].sum[AWidth:1]} + {1'b0, addend};
    end
    assign product_o[row] = sum[0];
  end
  assign product_o[BWidth+:AWidth] = g_row[BWidth-1].sum[AWidth:1];

endmodule
