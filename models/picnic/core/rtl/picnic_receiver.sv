// Follows the segments on an input port, and says how much data each word brings.
module picnic_receiver (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        takes_i,
    input  logic        is_secret_i,  // the word has 8 bytes, not 16
    input  logic [31:0] header_i,
    output logic        arrives_o,    // a word of data, not a header
    output logic [ 4:0] count_o,
    output logic        is_ragged_o,  // a short word that is not the last
    output logic        ends_o        // the key, message or signature is complete
);

  logic [15:0] remaining_q, remaining;
  logic [4:0] word_bytes;
  logic continues_q, continues, is_header, is_short, unused;

  assign is_header = remaining_q == '0;
  assign word_bytes = is_secret_i ? 5'd8 : 5'd16;
  assign is_short = remaining_q < 16'(word_bytes);
  assign count_o = is_short ? remaining_q[4:0] : word_bytes;
  assign remaining = is_header ? {header_i[23:16], header_i[31:24]} : remaining_q - 16'(count_o);
  assign continues =
      is_header ? header_i[7:0] == picnic_pkg::SignatureHeader || header_i[8] : continues_q;
  assign arrives_o = takes_i && !is_header;
  assign is_ragged_o = arrives_o && is_short && continues_q;
  assign ends_o =
      takes_i && !continues && (is_header ? header_i[31:16] == '0 : remaining_q <= 16'(word_bytes));
  assign unused = ^header_i[15:9];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) remaining_q <= '0;
    else if (takes_i) remaining_q <= remaining;
    if (takes_i) continues_q <= continues;
  end

endmodule
