// One constant matrix times a vector: a network of XORs. Combinational.
//
// The matrix is line Index of the file, column by column. Six inputs have only 57 sums that need
// a LUT, so the rows share those, and each then joins one sum from every group.
module lowmc_network #(
    parameter int Rows    = 1,
    parameter int Columns = 1,
    parameter int Count   = 1,
    parameter int Index   = 0,
    parameter     File    = ""
) (
    input  logic [Columns-1:0] vector_i,
    output logic [   Rows-1:0] product_o
);

  localparam int Groups = pqc_pkg::ceil_div(Columns, 6);

  logic [Rows*Columns-1:0] matrices[0:Count-1];
  logic [Rows*Columns-1:0] matrix;

  initial if (File != "") $readmemh(File, matrices);
  assign matrix = matrices[Index];

  function automatic [Groups*Rows-1:0] partial_sums(input [Rows*Columns-1:0] columns,
                                                    input [Columns-1:0] flags);
    logic [Rows-1:0] sum;
    for (int column = 0; column < Columns; column++) begin
      if (column % 6 == 0) sum = '0;
      sum = sum ^ (columns[column*Rows+:Rows] & {Rows{flags[column]}});
      partial_sums[column/6*Rows+:Rows] = sum;
    end
  endfunction

  pqc_xor_tree #(.Count(Groups), .Width(Rows)) u_tree (
      .words_i(partial_sums(matrix, vector_i)), .word_o(product_o)
  );

endmodule
