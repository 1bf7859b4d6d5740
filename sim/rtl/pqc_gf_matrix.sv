// The bit matrix that multiplies by an element of GF(2^Bits): column k is a * x^k. Combinational.
module pqc_gf_matrix #(
    parameter int Bits       = 8,
    parameter int Polynomial = 'h11b
) (
    input  logic [     Bits-1:0] a_i,
    output logic [Bits*Bits-1:0] columns_o
);

  for (genvar k = 0; k < Bits; k++) begin : g_column
    logic [Bits-1:0] column;
    if (k == 0) begin : g_first
      assign column = a_i;
    end else begin : g_next
      assign column = (g_column[k-1].column << 1) ^
          (Bits'(Polynomial) & {Bits{g_column[k-1].column[Bits-1]}});
    end
    assign columns_o[k*Bits+:Bits] = column;
  end

endmodule
