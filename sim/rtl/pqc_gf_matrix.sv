// The bit matrix that multiplies by an element of GF(2^Bits): column k is a * x^k. Combinational.
module pqc_gf_matrix #(
    parameter int Bits       = 8,
    parameter int Polynomial = 'h11b
) (
    input  logic [     Bits-1:0] a_i,
    output logic [Bits*Bits-1:0] columns_o
);

  function automatic [Bits*Bits-1:0] multiples(input [Bits-1:0] a);
    logic [Bits-1:0] column;
    column = a;
    for (int k = 0; k < Bits; k++) begin
      multiples[k*Bits+:Bits] = column;
      column = (column << 1) ^ (Bits'(Polynomial) & {Bits{column[Bits-1]}});
    end
  endfunction

  assign columns_o = multiples(a_i);

endmodule
