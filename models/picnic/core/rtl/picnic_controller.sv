// Decodes instructions and runs the phases one after another. A word that is no instruction of this
// build is dropped. A message of another length than MessageBytes is refused.
module picnic_controller #(
    parameter int MessageBytes = 1,
    parameter bit Signs        = 1,
    parameter bit Verifies     = 1
) (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       public_valid_i,
    output logic       public_ready_o,
    input  logic [7:0] code_i,
    input  logic       secret_valid_i,
    output logic       secret_ready_o,
    output logic [7:0] phase_o,
    output logic       decoding_o,
    output logic       verifies_o,
    // The receiver, and where its data goes.
    output logic       receives_o,
    input  logic       arrives_i,
    input  logic [4:0] count_i,
    input  logic       is_ragged_i,
    input  logic       ends_i,
    output logic       takes_key_o,
    output logic       takes_public_key_o,
    output logic       takes_message_o,
    output logic       rewinds_message_o,
    output logic       reads_signature_o,
    output logic       takes_signature_o,
    input  logic       well_formed_i,
    // The other units.
    output logic       start_seeds_o,
    input  logic       seeds_idle_i,
    output logic       encrypts_o,
    input  logic       mpc_idle_i,
    output logic       ends_keygen_o,
    output logic       repeats_o,
    input  logic       finishing_i,
    input  logic       scanning_i,
    input  logic       handing_over_i,
    input  logic       matches_i,
    output logic       start_reply_o,
    output logic [7:0] reply_type_o,
    output logic       succeeded_o,
    output logic       refuses_o,
    input  logic       ends_reply_i
);

  localparam logic [7:0] SignInstruction = 8'h20, VerifyInstruction = 8'h30;
  localparam logic [7:0] LoadSecretInstruction = 8'h60, KeygenInstruction = 8'h70;
  localparam logic [3:0] Instruction = 4'd0, SecretKey = 4'd1, PublicKey = 4'd2, Message = 4'd3;
  localparam logic [3:0] Signature = 4'd4, StartSeeds = 4'd5, AwaitSeeds = 4'd6, StartKeygen = 4'd7;
  localparam logic [3:0] AwaitKeygen = 4'd8, Repeat = 4'd9, DeriveChallenge = 4'd10, Reply = 4'd11;
  localparam logic [7:0] CommandPhase = 8'd1, ChallengePhase = 8'd6;
  localparam logic [63:0] PhaseOfStage = 64'h8547_7223_1000;  // a digit each, stage 0 lowest
  localparam int CountBits = pqc_pkg::count_bits(MessageBytes + 16);

  logic [3:0] stage_q;
  logic [CountBits-1:0] received_q, received;
  logic verifies_q, misfit_q, ragged_q, runs, opens_public_key, ends_message, ends_signature;

  assign decoding_o = stage_q == Instruction;
  assign verifies_o = Verifies && (!Signs || verifies_q);
  assign public_ready_o = stage_q <= Signature && stage_q != SecretKey;
  assign secret_ready_o = stage_q == SecretKey;
  assign runs = decoding_o && public_valid_i && (code_i == VerifyInstruction ? Verifies
      : Signs && (code_i == SignInstruction || code_i == KeygenInstruction));
  assign phase_o =
      scanning_i ? ChallengePhase : runs ? CommandPhase : 8'(PhaseOfStage[4*stage_q+:4]);

  assign opens_public_key = decoding_o && public_valid_i && code_i == picnic_pkg::PublicKeyHeader;
  assign receives_o = secret_ready_o ? secret_valid_i
                    : decoding_o ? opens_public_key : public_ready_o && public_valid_i;
  assign takes_key_o = arrives_i && stage_q == SecretKey;
  assign takes_public_key_o = arrives_i && stage_q == PublicKey;
  assign takes_message_o = arrives_i && stage_q == Message;
  assign reads_signature_o = stage_q == Signature;
  assign rewinds_message_o = decoding_o || reads_signature_o || repeats_o || handing_over_i;
  assign takes_signature_o = arrives_i && reads_signature_o;
  assign ends_message = ends_i && stage_q == Message;
  assign ends_signature = ends_i && reads_signature_o;

  assign received = received_q + (takes_message_o ? CountBits'(count_i) : '0);
  assign refuses_o = misfit_q || ends_message && received != CountBits'(MessageBytes);

  assign start_seeds_o = stage_q == StartSeeds;
  assign encrypts_o = start_seeds_o || stage_q == StartKeygen;
  assign ends_keygen_o = stage_q == AwaitKeygen && mpc_idle_i;
  assign repeats_o = stage_q == Repeat;
  assign start_reply_o =
      ends_keygen_o || handing_over_i || ends_message && !verifies_o && refuses_o ||
      ends_signature && (misfit_q || ragged_q || !well_formed_i);
  assign reply_type_o = verifies_o ? picnic_pkg::MessageHeader
                      : ends_keygen_o ? picnic_pkg::PublicKeyHeader : picnic_pkg::SignatureHeader;
  assign succeeded_o = ends_keygen_o || handing_over_i && (!verifies_o || matches_i);

  always_ff @(posedge clk_i) begin
    if (runs) verifies_q <= code_i == VerifyInstruction;
    received_q <= decoding_o ? '0 : received;
    misfit_q <= !decoding_o &&
        (refuses_o || received_q > CountBits'(MessageBytes) || takes_message_o && is_ragged_i);
    ragged_q <= !decoding_o && (ragged_q || is_ragged_i);

    if (!rst_ni) stage_q <= Instruction;
    else if (start_reply_o) stage_q <= Reply;
    else begin
      case (stage_q)
        Instruction: begin
          if (runs) stage_q <= code_i == KeygenInstruction ? StartKeygen : Message;
          else if (public_valid_i && code_i == LoadSecretInstruction) stage_q <= SecretKey;
          else if (opens_public_key && !ends_i) stage_q <= PublicKey;
        end
        SecretKey, PublicKey: if (ends_i) stage_q <= Instruction;
        Message: if (ends_i) stage_q <= verifies_o ? Signature : StartSeeds;
        Signature: if (ends_i) stage_q <= Repeat;
        StartSeeds: stage_q <= AwaitSeeds;
        AwaitSeeds: if (seeds_idle_i && mpc_idle_i) stage_q <= Repeat;
        StartKeygen: stage_q <= AwaitKeygen;
        Repeat: if (finishing_i) stage_q <= DeriveChallenge;
        Reply: if (ends_reply_i) stage_q <= Instruction;
        default: ;
      endcase
    end
  end

endmodule
