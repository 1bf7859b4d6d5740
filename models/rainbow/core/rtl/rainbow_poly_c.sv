// Adds up the bank's products, in two stages after the multiplication.
//
//   scan   A running XOR crosses the line, starting from that of the lines before. Where a sum of
//          the block ends, at a fixed line and lane, the running value is kept as a mark.
//   store  After a block's last line, each sum is the XOR of two neighbouring marks. They become
//          y, a row of the matrix, the signature, or an element of the public map's value.
module rainbow_poly_c #(
    parameter  int V1        = 1,
    parameter  int O         = 1,
    parameter  int Lanes     = 1,
    parameter  int Bits      = 8,
    parameter  int IndexBits = 1,
    localparam int M         = 2 * O,
    localparam int N         = V1 + M,
    localparam int RowBits   = pqc_pkg::index_bits(O)
) (
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic                  valid_i,
    input  logic [           2:0] block_i,
    input  logic [ IndexBits-1:0] line_i,
    input  logic                  last_line_i,
    input  logic [   RowBits-1:0] row_index_i,
    input  logic [Lanes*Bits-1:0] product_i,
    output logic                  row_valid_o,
    output logic [   RowBits-1:0] row_index_o,
    output logic [(O+1)*Bits-1:0] row_o,
    output logic [    N*Bits-1:0] signature_o,
    output logic [    M*Bits-1:0] y_o           // after a verification, the public map's value
);

  logic [Lanes*Bits-1:0] product_q;
  logic [(Lanes+1)*Bits-1:0] running;
  logic [(N+1)*Bits-1:0] marks_q, sums;
  logic [Bits-1:0] carry_q;
  logic [IndexBits-1:0] scan_line_q;
  logic [RowBits-1:0] scan_row_q;
  logic [2:0] scan_block_q, store_block_q;
  logic scan_q, scan_last_q, store_q;

  pqc_xor_scan #(.Count(Lanes), .Width(Bits)) u_scan (
      .base_i(carry_q), .words_i(product_q), .prefixes_o(running)
  );

  logic unused_taps;
  assign unused_taps = ^running;

  for (genvar mark = 0; mark <= N; mark++) begin : g_mark
    localparam int Blocks = mark == 0 ? 5 : mark <= O ? 4 : mark <= M ? 2 : 1;
    localparam int BlockBits = pqc_pkg::index_bits(Blocks);
    logic [Blocks*Bits-1:0] taps;
    logic [Blocks-1:0] ends;
    logic [Bits-1:0] tap;

    for (genvar block = 0; block < Blocks; block++) begin : g_block
      localparam int Last = mark < rainbow_pkg::rows(block, V1, O) ?
          (mark + 1) * rainbow_pkg::period(block, V1, O) - 1 : rainbow_pkg::elements(block, V1, O) - 1;
      assign taps[block*Bits+:Bits] = running[(Last%Lanes+1)*Bits+:Bits];
      assign ends[block] = scan_block_q == 3'(block) && scan_line_q == IndexBits'(Last / Lanes);
    end

    pqc_select #(.Count(Blocks), .Width(Bits)) u_tap (
        .words_i(taps), .index_i(scan_block_q[BlockBits-1:0]), .word_o(tap)
    );
    always_ff @(posedge clk_i) begin
      if (scan_q && ends != '0) marks_q[mark*Bits+:Bits] <= tap;
    end
  end

  // An affine map's sum 0 is that of its offset, and is dropped.
  assign sums        = marks_q ^ (marks_q << Bits);
  assign signature_o = sums[Bits+:N*Bits];
  assign row_o       = {sums[O*Bits+:Bits] ^ y_o[0+:Bits], sums[0+:O*Bits]};
  assign row_valid_o = store_q &&
      (store_block_q == 3'(rainbow_pkg::Layer1) || store_block_q == 3'(rainbow_pkg::Layer2));

  always_ff @(posedge clk_i) begin
    product_q     <= product_i;
    scan_q        <= valid_i;
    scan_block_q  <= block_i;
    scan_line_q   <= line_i;
    scan_last_q   <= last_line_i;
    scan_row_q    <= row_index_i;
    carry_q       <= scan_q && !scan_last_q ? running[Lanes*Bits+:Bits] : '0;
    store_q       <= scan_q && scan_last_q;
    store_block_q <= scan_block_q;
    row_index_o   <= scan_row_q;
    if (store_q) begin
      y_o <= store_block_q == 3'(rainbow_pkg::Affine1) ? sums[Bits+:M*Bits] :
          {sums[0+:Bits], y_o[M*Bits-1:Bits]};
    end
    if (!rst_ni) begin
      scan_q  <= 1'b0;
      store_q <= 1'b0;
    end
  end

endmodule
