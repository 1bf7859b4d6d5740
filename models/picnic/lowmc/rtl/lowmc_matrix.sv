// A round's matrix times a vector.
//
// In a stage of the unrolled cipher the matrix is wired in. Otherwise step_i picks it from a table:
// in LUTs it is the round, and in block RAM the pass that comes next, counted over all rounds. The
// vector must then stay for Passes cycles, and the product shows in the last of them.
module lowmc_matrix #(
    parameter  int Rows     = 1,
    parameter  int Columns  = 1,
    parameter  int R        = 1,
    parameter  bit Unrolled = 0,
    parameter  int Stage    = 0,
    parameter  bit InBram   = 0,
    parameter  int Passes   = 1,
    parameter      File     = "",
    localparam int StepBits = pqc_pkg::index_bits(R * Passes)
) (
    input  logic                clk_i,
    input  logic [StepBits-1:0] step_i,
    input  logic [ Columns-1:0] vector_i,
    output logic [    Rows-1:0] product_o
);

  localparam int Lanes = pqc_pkg::ceil_div(Rows, Passes);

  logic unused;
  assign unused = ^{clk_i, step_i};

  if (Unrolled) begin : g_wired
    lowmc_network #(
        .Rows(Rows), .Columns(Columns), .Count(R), .Index(Stage), .File(File)
    ) u_network (.vector_i, .product_o);
  end else begin : g_table
    logic [Lanes*Columns-1:0] rows;
    logic [        Lanes-1:0] sums;

    if (InBram) begin : g_bram
      lowmc_block_rom #(.Depth(R * Passes), .Width(Lanes * Columns), .File(File)) u_table (
          .clk_i, .read_address_i(step_i), .read_data_o(rows)
      );
    end else begin : g_lut
      pqc_async_rom #(.Depth(R), .Width(Lanes * Columns), .File(File)) u_table (
          .read_address_i(step_i), .read_data_o(rows)
      );
    end
    lowmc_product #(.Rows(Lanes), .Columns(Columns)) u_product (
        .matrix_i(rows), .vector_i, .product_o(sums)
    );

    if (Lanes == Rows) begin : g_whole
      assign product_o = sums;
    end else begin : g_passes
      // Spare rows come first in the table, and so are shifted out.
      logic [Rows-Lanes-1:0] earlier_q;
      always_ff @(posedge clk_i) earlier_q <= product_o[Rows-1:Lanes];
      assign product_o = {sums, earlier_q};
    end
  end

endmodule
