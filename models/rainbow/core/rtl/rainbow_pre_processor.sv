// Reads instructions and the segments that follow them, and sends each field where it belongs.
//
// A header has the segment's length in bytes in bits 47:32, and bit 57 set if the segment ends its
// field. The private key comes on the secret stream and everything else on the public one.
module rainbow_pre_processor #(
    parameter int DigestBits    = 8,
    parameter int SignatureBits = 8
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  logic                     pdi_valid_i,
    output logic                     pdi_ready_o,
    input  logic [             63:0] pdi_data_i,
    input  logic                     sdi_valid_i,
    output logic                     sdi_ready_o,
    input  logic [             63:0] sdi_data_i,
    input  logic                     idle_i,
    output logic                     loads_key_o,
    output logic                     key_start_o,
    output logic                     key_is_public_o,  // with key_start_o
    output logic                     key_valid_o,
    output logic [             63:0] word_o,
    output logic                     start_o,
    output logic                     refuse_o,         // the instruction is unknown
    output logic                     verifies_o,
    output logic [   DigestBits-1:0] digest_o,
    output logic [SignatureBits-1:0] signature_o
);

  localparam int DigestWords = pqc_pkg::ceil_div(DigestBits, 64);
  localparam int SignatureWords = pqc_pkg::ceil_div(SignatureBits, 64);
  localparam logic [1:0] Instruction = 0, Header = 1, Data = 2;
  localparam logic [1:0] PrivateKey = 0, PublicKey = 1, Digest = 2, Signature = 3;

  logic [1:0] state_q, field_q;
  logic [15:0] bytes_q;
  logic [64*DigestWords-1:0] digest_q;
  logic [64*SignatureWords-1:0] signature_q;
  logic [7:0] opcode;
  logic final_q, is_secret, takes, takes_instruction, takes_data, asks_operation;
  logic segment_ends, field_ends, awaits_signature;

  assign loads_key_o       = state_q != Instruction && field_q < Digest;
  assign is_secret         = state_q != Instruction && field_q == PrivateKey;
  assign pdi_ready_o       = idle_i && !is_secret;
  assign sdi_ready_o       = is_secret;
  assign word_o            = is_secret ? sdi_data_i : pdi_data_i;
  assign takes             = is_secret ? sdi_valid_i : pdi_valid_i && idle_i;
  assign takes_instruction = takes && state_q == Instruction;
  assign takes_data        = takes && state_q == Data;

  assign opcode            = pdi_data_i[63:56];
  assign asks_operation    = opcode == rainbow_pkg::Sign || opcode == rainbow_pkg::Verify;
  assign key_is_public_o   = opcode == rainbow_pkg::LoadPublicKey;
  assign key_start_o       = takes_instruction && (key_is_public_o || opcode == rainbow_pkg::LoadPrivateKey);
  assign refuse_o          = takes_instruction && !asks_operation && !key_start_o;
  assign key_valid_o       = takes_data && loads_key_o;

  assign segment_ends      = state_q == Header ? word_o[47:32] == '0 : state_q == Data && bytes_q <= 16'd8;
  assign field_ends        = takes && segment_ends && (state_q == Header ? word_o[57] : final_q);
  assign awaits_signature  = verifies_o && field_q == Digest;
  assign start_o           = field_ends && !loads_key_o && !awaits_signature;

  assign digest_o          = digest_q[DigestBits-1:0];
  assign signature_o       = signature_q[SignatureBits-1:0];

  logic unused_padding;
  assign unused_padding = ^{digest_q, signature_q};

  always_ff @(posedge clk_i) begin
    if (takes_instruction) begin
      if (!refuse_o) state_q <= Header;
      field_q    <= asks_operation ? Digest : key_is_public_o ? PublicKey : PrivateKey;
      verifies_o <= opcode == rainbow_pkg::Verify;
    end else if (takes) begin
      state_q <= !segment_ends ? Data : field_ends && !awaits_signature ? Instruction : Header;
      bytes_q <= state_q == Header ? word_o[47:32] : bytes_q - 16'd8;
      if (state_q == Header) final_q <= word_o[57];
      if (field_ends && awaits_signature) field_q <= Signature;
    end
    if (takes_data && field_q == Digest) digest_q <= (64 * DigestWords)'({pdi_data_i, digest_q} >> 64);
    if (takes_data && field_q == Signature) begin
      signature_q <= (64 * SignatureWords)'({pdi_data_i, signature_q} >> 64);
    end
    if (!rst_ni) state_q <= Instruction;
  end

endmodule
