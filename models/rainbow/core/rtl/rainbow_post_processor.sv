// Sends a reply: a segment with the signature or with the public map's value, if there is a result,
// and then a status word with the number of attempts in bits 47:32.
module rainbow_post_processor #(
    parameter int DigestBits    = 8,
    parameter int SignatureBits = 8
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  logic                     reply_i,
    input  logic                     has_result_i,
    input  logic                     verifies_i,
    input  logic [             15:0] attempts_i,
    input  logic [SignatureBits-1:0] signature_i,
    input  logic [   DigestBits-1:0] image_i,
    input  logic [   DigestBits-1:0] digest_i,
    output logic                     replied_o,
    output logic                     do_valid_o,
    input  logic                     do_ready_i,
    output logic [             63:0] do_data_o,
    output logic                     do_last_o
);

  localparam int DigestWords = pqc_pkg::ceil_div(DigestBits, 64);
  localparam int SignatureWords = pqc_pkg::ceil_div(SignatureBits, 64);
  localparam int WordBits = pqc_pkg::index_bits(SignatureWords);
  localparam logic [1:0] Header = 0, Data = 1, Status = 2;

  logic [1:0] state_q;
  logic [WordBits-1:0] word_q;
  logic [63:0] signature_word, image_word;
  logic [31:0] header, status;
  logic accepted, last_word;

  pqc_select #(.Count(SignatureWords), .Width(64)) u_signature (
      .words_i((64 * SignatureWords)'(signature_i)), .index_i(word_q), .word_o(signature_word)
  );
  pqc_select #(.Count(DigestWords), .Width(64)) u_image (
      .words_i((64 * DigestWords)'(image_i)),
      .index_i(word_q[pqc_pkg::index_bits(DigestWords)-1:0]),
      .word_o (image_word)
  );
  pqc_mux4 #(.Width(64)) u_word (
      .words_i({status, 32'd0, header, 32'd0, image_word, signature_word}),
      .index_i(do_last_o ? 2'd3 : state_q == Header ? 2'd2 : {1'b0, verifies_i}),
      .word_o (do_data_o)
  );

  assign header = verifies_i ? {rainbow_pkg::DigestSegment, 8'd0, 16'((DigestBits + 7) / 8)} :
      {rainbow_pkg::SignatureSegment, 8'd0, 16'((SignatureBits + 7) / 8)};
  assign accepted = has_result_i && (!verifies_i || image_i == digest_i);
  assign status = {accepted ? rainbow_pkg::Success : rainbow_pkg::Failure, 8'd0, attempts_i};
  assign last_word = word_q == WordBits'((verifies_i ? DigestWords : SignatureWords) - 1);

  assign do_valid_o = reply_i;
  assign do_last_o = state_q == Status || !has_result_i;
  assign replied_o = reply_i && do_ready_i && do_last_o;

  always_ff @(posedge clk_i) begin
    if (reply_i && do_ready_i) begin
      state_q <= do_last_o ? Header : state_q == Data && last_word ? Status : Data;
      word_q  <= state_q == Data ? word_q + 1'b1 : '0;
    end
    if (!rst_ni) state_q <= Header;
  end

endmodule
