// Takes a request apart, a word a cycle. It keeps the header and the seed; the message, the secret
// key and a signature's hash go to the back end, and the polynomials to the mailbox.
module glp_receiver #(
    parameter  int N               = 512,
    parameter  int P               = 8383489,
    parameter  int K               = 16384,
    parameter  int Signer          = 1,
    parameter  int MessageCapacity = 1024,
    localparam int IndexBits       = $clog2(N),
    localparam int MessageBits     = $clog2(MessageCapacity),
    localparam int CountBits       = MessageBits > IndexBits ? MessageBits : IndexBits,
    localparam int EntryBits       = glp_pkg::entry_bits(P, K),
    localparam int HashBits        = glp_pkg::hash_bits(N)
) (
    input  logic                         clk_i,
    input  logic                         rst_ni,
    input  logic                         valid_i,
    output logic                         ready_o,
    input  logic [        EntryBits+1:0] data_i,
    input  logic                         back_end_idle_i,
    output logic                         takes_header_o,
    output logic                         takes_message_o,
    output logic                         takes_claim_o,
    output logic                         takes_secret_o,
    output logic                         takes_last_o,
    output logic [        CountBits-1:0] count_o,
    output logic [                  1:0] command_o,
    output logic [      MessageBits-1:0] message_bytes_o,
    output logic                         malformed_o,
    output logic                         epoch_o,
    output logic [glp_pkg::SeedBits-1:0] seed_o,
    input  logic [         HashBits-1:0] claim_i,
    input  logic                         mailbox_has_room_i,
    output logic                         mailbox_write_o,
    output logic [        EntryBits-1:0] mailbox_data_o,
    output logic                         mailbox_push_o,
    output logic [                  1:0] mailbox_job_o
);

  localparam int Width = $clog2(P);
  localparam int YBits = glp_pkg::y_bits(K);
  localparam logic [YBits-1:0] Bound = YBits'(K - glp_pkg::Weight);
  localparam logic [2:0] Header = 3'd0, Message = 3'd1, Seed = 3'd2, Claim = 3'd3;
  localparam logic [2:0] First = 3'd4, Second = 3'd5;

  logic [2:0] stage_q, next_stage;
  logic [1:0] tag, offered_command;
  logic [YBits-1:0] first, second, y1, y2, z2c, minus_c;
  logic [IndexBits:0] term;
  logic fires, ends, verifies;

  assign {tag, second, first} = data_i[EntryBits+1:Width];
  assign offered_command = Signer != 0 ? data_i[1:0] : glp_pkg::Verify;
  assign verifies = command_o == glp_pkg::Verify;
  assign ready_o = stage_q == Header ? back_end_idle_i : !stage_q[2] || mailbox_has_room_i;
  assign fires = valid_i && ready_o;

  always_comb begin
    case (stage_q)
      Header: begin
        ends       = 1'b1;
        next_stage = offered_command == glp_pkg::Keygen ? First : Message;
      end
      Message: begin
        ends       = count_o == CountBits'(message_bytes_o);
        next_stage = command_o == glp_pkg::SignNext ? Header : verifies ? Claim : Seed;
      end
      Seed, Claim: begin
        ends       = count_o == CountBits'((verifies ? HashBits : glp_pkg::SeedBits) / 8 - 1);
        next_stage = First;
      end
      default: begin
        ends       = count_o == CountBits'(N - 1);
        next_stage = stage_q == First && verifies ? Second : Header;
      end
    endcase
  end

  assign takes_header_o  = fires && stage_q == Header;
  assign takes_message_o = fires && stage_q == Message;
  assign takes_claim_o   = fires && stage_q == Claim;
  assign takes_secret_o  = fires && stage_q == First && command_o == glp_pkg::SignWithKey;
  assign takes_last_o    = fires && ends && next_stage == Header;

  // A verification is a * z1 + z2c, and then t * -c on top.
  glp_terms #(.N(N)) u_terms (.digest_i(claim_i), .step_i(count_o[IndexBits-1-:5]), .terms_o(term));

  assign minus_c = term[IndexBits-1:0] != count_o[IndexBits-1:0] ? '0 : term[IndexBits] ? YBits'(1) : {YBits{1'b1}};
  assign z2c = tag == glp_pkg::Escape ? second - Bound
             : tag == glp_pkg::Up ? Bound : tag == glp_pkg::Down ? -Bound : '0;
  assign y1 = stage_q == Second ? minus_c : verifies ? first - Bound : first;
  assign y2 = verifies ? z2c : second;

  assign mailbox_write_o = fires && stage_q[2];
  assign mailbox_data_o = {y2, y1, data_i[0+:Width]};
  assign mailbox_push_o = mailbox_write_o && ends;
  assign mailbox_job_o = stage_q == Second ? glp_pkg::SecondPass : command_o;

  always_ff @(posedge clk_i) begin
    if (takes_header_o) begin
      command_o       <= offered_command;
      malformed_o     <= data_i[2];
      message_bytes_o <= data_i[9+:MessageBits];
    end else if (fires && stage_q == First) begin
      if (first > Bound << 1 || tag == glp_pkg::Escape && second > Bound << 1) malformed_o <= 1'b1;
    end

    if (!rst_ni) begin
      stage_q <= Header;
      count_o <= '0;
      epoch_o <= 1'b0;
    end else if (fires) begin
      count_o <= ends ? '0 : count_o + 1'b1;
      if (ends) stage_q <= next_stage;
      if (ends && stage_q == First) epoch_o <= !epoch_o;
    end
  end

  if (Signer != 0) begin : g_signer
    always_ff @(posedge clk_i) begin
      if (fires && stage_q == Seed) seed_o <= {data_i[7:0], seed_o[glp_pkg::SeedBits-1:8]};
    end
  end else begin : g_verifier
    assign seed_o = '0;
  end

endmodule
