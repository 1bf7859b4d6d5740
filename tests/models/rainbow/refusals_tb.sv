// Sends rainbow_core what it must refuse, and prints each word of its replies.
module refusals_tb;
  localparam int Words = 9;
  // An unknown instruction; a signature with no key; a private key of no bytes, which is on sdi;
  // a signature again; another unknown instruction.
  localparam logic [32*Words-1:0] Script = {
    32'h10000000, 32'h20000000, 32'h23000001, 32'h0, 32'h60000000,
    32'h20000000, 32'h23000001, 32'h0, 32'hff000000
  };

  logic clk_i = 0, rst_ni = 0, pdi_ready_o, do_valid_o, do_last_o;
  logic [63:0] do_data_o;
  int sent = 0;

  always #1 clk_i = !clk_i;
  initial #4 rst_ni = 1;
  initial #100 $finish;

  rainbow_core u_design (
      .clk_i, .rst_ni,
      .pdi_valid_i(rst_ni && sent < Words), .pdi_ready_o, .pdi_last_i(1'b0),
      .pdi_data_i({Script[32*(Words-1-sent)+:32], 32'd0}),
      .sdi_valid_i(1'b1), .sdi_ready_o(), .sdi_data_i({8'hc3, 56'd0}), .sdi_last_i(1'b1),
      .rdi_valid_i(1'b1), .rdi_ready_o(), .rdi_data_i(4'd1), .rdi_last_i(1'b1),
      .do_valid_o, .do_ready_i(1'b1), .do_data_o, .do_last_o, .phase_o()
  );

  always @(posedge clk_i) begin
    if (rst_ni && pdi_ready_o && sent < Words) sent <= sent + 1;
    if (rst_ni && do_valid_o !== 1'b0) $display("reply %b %h", do_last_o, do_data_o);
  end
endmodule
