// A round's matrix times a vector, or times each of its shares.
//
// In a stage of the unrolled cipher the matrix is wired in, and in LUTs the round selects it. From
// block RAM it comes some rows at a time: the vector must stay for Passes cycles, and the product
// shows in the last of them.
module lowmc_matrix #(
    parameter  int Rows     = 1,
    parameter  int Columns  = 1,
    parameter  int R        = 1,
    parameter  bit Unrolled = 0,
    parameter  int Stage    = 0,
    parameter  bit InBram   = 0,
    parameter  int Passes   = 1,
    parameter  int Shares   = 1,  // one if unrolled
    parameter  bit Pauses   = 0,
    parameter      File     = "",
    localparam int RoundBits = pqc_pkg::index_bits(R),
    localparam int PassBits = pqc_pkg::index_bits(Passes)
) (
    input  logic                      clk_i,
    input  logic [     RoundBits-1:0] round_i,
    input  logic [      PassBits-1:0] pass_i,
    input  logic                      goes_on_i,  // this cycle and the next work on the same block
    input  logic                      pause_i,    // with Pauses: this cycle is no pass
    input  logic [Shares*Columns-1:0] vector_i,
    output logic [   Shares*Rows-1:0] product_o
);

  localparam int Lanes = pqc_pkg::ceil_div(Rows, Passes);

  logic unused;
  assign unused = ^{clk_i, round_i, pass_i, goes_on_i, pause_i};

  if (Unrolled) begin : g_wired
    lowmc_network #(
        .Rows(Rows), .Columns(Columns), .Count(R), .Index(Stage), .File(File)
    ) u_network (.vector_i, .product_o);
  end else begin : g_table
    logic [Lanes*Columns-1:0] rows;

    if (InBram) begin : g_bram
      // A matrix with few rows works in the last passes alone, and stores nothing for the others.
      localparam int Words = pqc_pkg::ceil_div(Rows, Lanes);
      localparam int AddressBits = pqc_pkg::index_bits(R * Words);
      logic [AddressBits-1:0] address, address_q;
      logic works;

      if (Words == Passes) begin : g_always
        assign works = 1'b1;
      end else begin : g_late
        assign works = pass_i >= PassBits'(Passes - Words);
      end
      // The table is read a cycle ahead, so its latency costs no time.
      assign address = goes_on_i ? address_q + AddressBits'(works && !(Pauses && pause_i)) : '0;
      always_ff @(posedge clk_i) address_q <= address;
      lowmc_block_rom #(.Depth(R * Words), .Width(Lanes * Columns), .File(File)) u_table (
          .clk_i, .read_address_i(address), .read_data_o(rows)
      );
    end else begin : g_lut
      pqc_async_rom #(.Depth(R), .Width(Lanes * Columns), .File(File)) u_table (
          .read_address_i(round_i), .read_data_o(rows)
      );
    end

    for (genvar share = 0; share < Shares; share++) begin : g_share
      localparam int Share = share;
      logic [Lanes-1:0] sums;
      logic [ Rows-1:0] product;

      lowmc_product #(.Rows(Lanes), .Columns(Columns)) u_product (
          .matrix_i(rows), .vector_i(vector_i[Share*Columns+:Columns]), .product_o(sums)
      );
      if (Lanes == Rows) begin : g_whole
        assign product = sums;
      end else begin : g_passes
        // Spare rows come first in the table, and so are shifted out.
        logic [Rows-Lanes-1:0] earlier_q;
        always_ff @(posedge clk_i) earlier_q <= product[Rows-1:Lanes];
        assign product = {sums, earlier_q};
      end
      assign product_o[Share*Rows+:Rows] = product;
    end
  end

endmodule
