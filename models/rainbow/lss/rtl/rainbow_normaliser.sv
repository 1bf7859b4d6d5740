// The inverter and the normalising multipliers: the pivot row divided by its pivot. Combinational.
module rainbow_normaliser #(
    parameter int Columns     = 2,
    parameter int Bits        = 8,
    parameter int Polynomial  = 'h14d,
    parameter     InverseFile = ""
) (
    input  logic [        Bits-1:0] pivot_i,
    input  logic [Columns*Bits-1:0] row_i,
    output logic [Columns*Bits-1:0] normalised_o
);

  logic [Bits-1:0] inverse;

  pqc_async_rom #(.Depth(1 << Bits), .Width(Bits), .File(InverseFile)) u_inverter (
      .read_address_i(pivot_i), .read_data_o(inverse)
  );

  for (genvar column = 0; column < Columns; column++) begin : g_column
    pqc_gf_mul #(.Bits(Bits), .Polynomial(Polynomial)) u_multiplier (
        .a_i      (row_i[column*Bits+:Bits]),
        .b_i      (inverse),
        .product_o(normalised_o[column*Bits+:Bits])
    );
  end

endmodule
