// Takes one entry of the buffer at a time through its phases: the message and the entry's high parts
// go to the hash a byte a cycle; the sparse product runs until a column fails or all pass; a record
// tells the verdict; and an accepted signature, or a key, follows it.
module glp_back_end #(
    parameter  int N               = 512,
    parameter  int P               = 8383489,
    parameter  int K               = 16384,
    parameter  int Signer          = 1,
    parameter  int SparseLanes     = 1,
    parameter  int MessageCapacity = 1024,
    localparam int IndexBits       = $clog2(N),
    localparam int MessageBits     = $clog2(MessageCapacity),
    localparam int CountBits       = MessageBits > IndexBits ? MessageBits : IndexBits,
    localparam int EntryBits       = glp_pkg::entry_bits(P, K),
    localparam int HashBits        = glp_pkg::hash_bits(N),
    localparam int PayloadBits     = glp_pkg::payload_bits(N, P, K)
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  logic                   takes_header_i,
    input  logic                   takes_message_i,
    input  logic                   takes_claim_i,
    input  logic                   takes_secret_i,
    input  logic                   takes_last_i,
    input  logic [  CountBits-1:0] request_count_i,
    input  logic [            7:0] request_byte_i,
    input  logic [            3:0] request_secret_i,
    input  logic [            1:0] command_i,
    input  logic [MessageBits-1:0] message_bytes_i,
    input  logic                   malformed_i,
    input  logic                   epoch_i,
    output logic [   HashBits-1:0] digest_o,
    input  logic                   buffer_has_entry_i,
    input  logic                   buffer_epoch_i,
    output logic                   buffer_read_o,
    output logic [  IndexBits-1:0] buffer_index_o,
    input  logic [  EntryBits-1:0] buffer_data_i,
    output logic                   buffer_pop_o,
    output logic                   reply_valid_o,
    input  logic                   reply_ready_i,
    output logic [PayloadBits-1:0] reply_data_o,
    output logic                   reply_last_o,
    output logic [            3:0] phase_o
);

  localparam int FieldBits = glp_pkg::field_bits(K);
  localparam int HighBytes = glp_pkg::high_bytes(P, K);
  localparam logic [3:0] Load = 4'd0, Wait = 4'd1, Message = 4'd2, Read = 4'd3, Rounding = 4'd4;
  localparam logic [3:0] Hash = 4'd5, Fill = 4'd6, Sparse = 4'd7, Report = 4'd8, Unload = 4'd9;

  logic [3:0] phase_q, next_phase;
  logic [CountBits-1:0] count_q, next_count;
  logic [1:0] byte_q, verdict_q, verdict;
  logic [IndexBits-1:0] last_column_q, column, rounded_index;
  logic message_valid_q, counts, ends, makes_key, verifies, is_stale, ends_coefficient, reads_last;
  logic rounded, rounded_last, digest_valid, digest_ends, attempt_ends;
  logic [7:0] message_byte, high_byte, digest_byte;
  logic [EntryBits-1:0] rounded_entry;
  logic [FieldBits-1:0] low;
  logic unused_hasher_ready, unused_permuting;

  assign makes_key        = Signer != 0 && command_i == glp_pkg::Keygen;
  assign verifies         = Signer == 0 || command_i == glp_pkg::Verify;
  assign is_stale         = buffer_epoch_i != epoch_i;  // made for an earlier key
  assign ends_coefficient = HighBytes == 1 || byte_q == 2'(HighBytes - 1);
  assign reads_last       = buffer_read_o && ends_coefficient && count_q == CountBits'(N - 1);
  assign digest_ends      = count_q == CountBits'(HashBits / 8 - 1);

  assign buffer_read_o    = phase_q == Read;
  assign buffer_index_o   = count_q[IndexBits-1:0];
  assign buffer_pop_o     = reads_last || phase_q == Wait && buffer_has_entry_i && is_stale;
  assign reply_valid_o    = phase_q[3];
  assign reply_last_o     = phase_q == Report ? verifies : count_q == CountBits'(N - 1);
  assign phase_o          = phase_q;

  // A phase counts the cycles with `counts`, and is left in the one of them with `ends`.
  always_comb begin
    counts = 1'b1;
    ends   = 1'b1;
    case (phase_q)
      Load: {counts, next_phase} = {takes_last_i, Wait};
      Wait: {counts, next_phase} = {buffer_has_entry_i && !is_stale, makes_key ? Read : Message};
      Message: {ends, next_phase} = {count_q == CountBits'(message_bytes_i), Read};
      Read: {counts, ends, next_phase} = {ends_coefficient, reads_last, Rounding};
      Rounding: {counts, next_phase} = {rounded_last, makes_key ? Report : Hash};
      Hash: {counts, ends, next_phase} = {digest_valid, digest_ends, verifies ? Report : Fill};
      Fill: {ends, next_phase} = {count_q == CountBits'(2), Sparse};
      Sparse: {counts, next_phase} = {attempt_ends, Report};
      Report: begin
        counts     = reply_ready_i;
        next_phase = verifies ? Load : verdict_q == glp_pkg::Accept ? Unload : Wait;
      end
      default: {counts, ends, next_phase} = {reply_ready_i, reply_last_o, Load};
    endcase
  end

  assign next_count = ends ? '0 : count_q + 1'b1;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      phase_q <= Load;
      count_q <= '0;
    end else if (counts) begin
      count_q <= next_count;
      if (ends) phase_q <= next_phase;
    end
    byte_q          <= buffer_read_o && !ends_coefficient ? byte_q + 1'b1 : '0;
    message_valid_q <= rst_ni && phase_q == Message;

    // In a verification the claimed hash shifts out as the true one is compared with it.
    if (takes_header_i) digest_o <= '0;
    else if (takes_claim_i) digest_o <= {request_byte_i, digest_o[HashBits-1:8]};
    else if (digest_valid) digest_o <= {verifies ? 8'h00 : digest_byte, digest_o[HashBits-1:8]};

    if (takes_header_i) begin
      verdict_q     <= glp_pkg::Accept;
      last_column_q <= '0;
    end else if (attempt_ends) begin
      verdict_q     <= verdict;
      last_column_q <= column;
    end else if (digest_valid && verifies && (malformed_i || digest_byte != digest_o[7:0])) begin
      verdict_q <= glp_pkg::Invalid;
    end
  end

  pqc_ram #(.Depth(MessageCapacity), .Width(8)) u_message (
      .clk_i,
      .write_i        (takes_message_i),
      .write_address_i(request_count_i[MessageBits-1:0]),
      .write_data_i   (request_byte_i),
      .read_i         (phase_q == Message),
      .read_address_i (count_q[MessageBits-1:0]),
      .read_data_o    (message_byte)
  );

  glp_rounder #(.N(N), .P(P), .K(K)) u_rounder (
      .clk_i,
      .rst_ni,
      .read_i     (buffer_read_o),
      .last_i     (reads_last),
      .byte_i     (byte_q),
      .index_i    (buffer_index_o),
      .entry_i    (buffer_data_i),
      .valid_o    (rounded),
      .last_o     (rounded_last),
      .high_byte_o(high_byte),
      .index_o    (rounded_index),
      .entry_o    (rounded_entry),
      .low_o      (low)
  );

  // A block takes 136 cycles to fill and 24 to permute, so the hasher is always ready.
  keccak_hasher #(.RateBits(1088), .BusWidth(8)) u_hasher (
      .clk_i,
      .rst_ni,
      .message_valid_i(message_valid_q || rounded && !makes_key),
      .message_ready_o(unused_hasher_ready),
      .message_data_i (rounded ? high_byte : message_byte),
      .message_last_i (rounded_last),
      .message_size_i (1'b1),
      .digest_valid_o (digest_valid),
      .digest_ready_i (1'b1),
      .digest_data_o  (digest_byte),
      .finish_i       (digest_ends),
      .permuting_o    (unused_permuting)
  );

  if (Signer != 0) begin : g_signer
    logic [EntryBits+1:0] stored;

    glp_compressor #(.N(N), .P(P), .K(K), .SparseLanes(SparseLanes)) u_compressor (
        .clk_i,
        .rst_ni,
        .write_secret_i(takes_secret_i),
        .secret_index_i(request_count_i[IndexBits-1:0]),
        .secret_i      (request_secret_i),
        .store_i       (rounded),
        .store_index_i (rounded_index),
        .entry_i       (rounded_entry),
        .low_i         (low),
        .start_i       (digest_valid && digest_ends && !verifies),
        .digest_i      (digest_o),
        .ends_o        (attempt_ends),
        .verdict_o     (verdict),
        .column_o      (column),
        .read_i        (reply_valid_o && reply_ready_i),
        .read_index_i  (next_count[IndexBits-1:0]),
        .read_data_o   (stored)
    );

    // While the stream is idle its data wires must not show a candidate, which is secret.
    assign reply_data_o = phase_q == Unload
        ? PayloadBits'({makes_key ? 2'b0 : stored[EntryBits+:2], stored[0+:EntryBits]})
        : PayloadBits'({digest_o, last_column_q, verdict_q});
  end else begin : g_verifier
    logic unused;
    assign unused = ^{takes_secret_i, request_count_i, request_secret_i, rounded_index, rounded_entry,
                      low, last_column_q};
    assign {attempt_ends, verdict, column} = '0;
    assign reply_data_o = PayloadBits'(verdict_q);
  end

endmodule
