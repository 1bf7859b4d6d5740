// The N x (N+1) matrix, in registers. A write takes one row, or all the rows of a pass; row i is
// always written by PE row i mod Rows. Reads are combinational.
module rainbow_matrix_memory #(
    parameter  int N         = 2,
    parameter  int Rows      = 2,
    parameter  int Bits      = 8,
    localparam int Passes    = pqc_pkg::ceil_div(N, Rows),
    localparam int PassBits  = pqc_pkg::index_bits(Passes),
    localparam int IndexBits = pqc_pkg::index_bits(N),
    localparam int RowBits   = (N + 1) * Bits
) (
    input  logic                    clk_i,
    input  logic                    write_row_i,
    input  logic [   IndexBits-1:0] write_index_i,
    input  logic                    write_pass_i,
    input  logic [    PassBits-1:0] pass_i,
    input  logic [Rows*RowBits-1:0] pass_rows_i,
    output logic [Rows*RowBits-1:0] pass_rows_o,
    input  logic [   IndexBits-1:0] row_index_i,
    output logic [     RowBits-1:0] row_o,
    input  logic [   IndexBits-1:0] column_index_i,
    output logic [      N*Bits-1:0] column_o,
    output logic [      N*Bits-1:0] right_side_o
);

  logic [N*RowBits-1:0] matrix_q;

  for (genvar row = 0; row < N; row++) begin : g_row
    logic write;
    assign write = (write_row_i && write_index_i == IndexBits'(row)) ||
        (write_pass_i && pass_i == PassBits'(row / Rows));

    always_ff @(posedge clk_i) begin
      if (write) matrix_q[row*RowBits+:RowBits] <= pass_rows_i[(row%Rows)*RowBits+:RowBits];
    end

    pqc_select #(.Count(N), .Width(Bits)) u_column (
        .words_i(matrix_q[row*RowBits+:N*Bits]),
        .index_i(column_index_i),
        .word_o (column_o[row*Bits+:Bits])
    );
    assign right_side_o[row*Bits+:Bits] = matrix_q[row*RowBits+N*Bits+:Bits];
  end

  pqc_select #(.Count(N), .Width(RowBits)) u_row (
      .words_i(matrix_q), .index_i(row_index_i), .word_o(row_o)
  );
  pqc_select #(.Count(Passes), .Width(Rows * RowBits)) u_pass (
      .words_i((Passes * Rows * RowBits)'(matrix_q)), .index_i(pass_i), .word_o(pass_rows_o)
  );

endmodule
