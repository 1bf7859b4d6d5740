// (a - b) mod Q for residues a and b. Combinational.
module pqc_mod_sub #(
    parameter  int Q     = 127,
    localparam int Width = pqc_pkg::index_bits(Q)
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic [Width-1:0] difference_o
);

  logic             borrow;
  logic [Width-1:0] difference;

  assign {borrow, difference} = {1'b0, a_i} - {1'b0, b_i};
  assign difference_o = difference + (borrow ? Width'(Q) : '0);

endmodule
