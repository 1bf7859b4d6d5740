// (a + b) mod Q for residues a and b. Combinational.
module pqc_mod_add #(
    parameter  int Q     = 127,
    localparam int Width = pqc_pkg::index_bits(Q)
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic [Width-1:0] sum_o
);

  logic [Width:0] sum, lowered;

  assign sum     = {1'b0, a_i} + {1'b0, b_i};
  assign lowered = sum - (Width + 1)'(Q);
  assign sum_o   = lowered[Width] ? sum[Width-1:0] : lowered[Width-1:0];

endmodule
