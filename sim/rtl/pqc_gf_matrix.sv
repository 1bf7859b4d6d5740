// The bit matrix that multiplies by an element of GF(2^Bits): column k is a * x^k. Combinational.
module pqc_gf_matrix #(
    parameter int Bits       = 8,
    parameter int Polynomial = 'h11b
) (
    input  logic [     Bits-1:0] a_i,
    output logic [Bits*Bits-1:0] columns_o
);

  logic [Bits*Bits-1:0] columns  /* verilator split_var */;

  assign columns[0+:Bits] = a_i;
  for (genvar k = 1; k < Bits; k++) begin : g_column
    assign columns[k*Bits+:Bits] =
        (columns[(k-1)*Bits+:Bits] << 1) ^ (Bits'(Polynomial) & {Bits{columns[k*Bits-1]}});
  end
  assign columns_o = columns;

endmodule
