// Any matrix, given column by column, times a vector. Combinational.
module lowmc_product #(
    parameter int Rows    = 1,
    parameter int Columns = 1
) (
    input  logic [Rows*Columns-1:0] matrix_i,
    input  logic [     Columns-1:0] vector_i,
    output logic [        Rows-1:0] product_o
);

  localparam int Groups = pqc_pkg::ceil_div(Columns, 3);

  logic [Groups*Rows-1:0] sums;

  for (genvar group = 0; group < Groups; group++) begin : g_group
    localparam int Ways = Columns - 3 * group < 3 ? Columns - 3 * group : 3;
    pqc_and_xor3 #(.Width(Rows)) u_products (
        .words_i((3 * Rows)'(matrix_i[3*group*Rows+:Ways*Rows])),
        .flags_i(3'(vector_i[3*group+:Ways])),
        .sum_o  (sums[group*Rows+:Rows])
    );
  end

  pqc_xor_tree #(.Count(Groups), .Width(Rows)) u_tree (.words_i(sums), .word_o(product_o));

endmodule
