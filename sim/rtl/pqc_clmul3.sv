// A word times up to three bits in GF(2)[x]: a LUT per bit of the product.
module pqc_clmul3 #(
    parameter int Width = 8,
    parameter int Rows  = 3
) (
    input  logic [     Width-1:0] a_i,
    input  logic [      Rows-1:0] b_i,
    output logic [Width+Rows-2:0] product_o
);

  localparam int ProductBits = Width + Rows - 1;

  logic [2:0] b;
  logic [ProductBits-1:0] a;

  assign a = ProductBits'(a_i);
  assign b = 3'(b_i);
  assign product_o = (b[0] ? a : '0) ^ (b[1] ? a << 1 : '0) ^ (b[2] ? a << 2 : '0);

endmodule
