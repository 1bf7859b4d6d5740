// One engine: the receiver and back end on clk_i, the front end on a clock of its own, and between
// them a mailbox of one entry and the buffer of candidates.
module glp_engine #(
    parameter  int N               = 512,
    parameter  int P               = 8383489,
    parameter  int K               = 16384,
    parameter  int Signer          = 1,
    parameter  int Multipliers     = 7,
    parameter  int BufferDepth     = 4,
    parameter  int Lanes           = 1,
    parameter  int PipelineDepth   = 23,
    parameter  int SparseLanes     = 1,
    parameter  int MessageCapacity = 1024,
    parameter  int MultiplierUnit  = 0,
    parameter      TwiddleFile     = "",
    localparam int EntryBits       = glp_pkg::entry_bits(P, K),
    localparam int PayloadBits     = glp_pkg::payload_bits(N, P, K)
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  logic                   clk_front_end_i,
    input  logic                   rst_front_end_ni,
    input  logic                   request_valid_i,
    output logic                   request_ready_o,
    input  logic [  EntryBits+1:0] request_data_i,
    output logic                   reply_valid_o,
    input  logic                   reply_ready_i,
    output logic [PayloadBits-1:0] reply_data_o,
    output logic                   reply_last_o,
    output logic [            3:0] phase_o
);

  localparam int Width = $clog2(P);
  localparam int IndexBits = $clog2(N);
  localparam int MessageBits = $clog2(MessageCapacity);
  localparam int CountBits = MessageBits > IndexBits ? MessageBits : IndexBits;

  logic takes_header, takes_message, takes_claim, takes_secret, takes_last, malformed, epoch;
  logic [CountBits-1:0] request_count;
  logic [1:0] command, sent_job, job;
  logic [MessageBits-1:0] message_bytes;
  logic [glp_pkg::SeedBits-1:0] seed;
  logic [glp_pkg::hash_bits(N)-1:0] digest;
  logic mailbox_has_room, mailbox_write, mailbox_push, mailbox_has_entry, mailbox_read, mailbox_pop;
  logic buffer_has_room, buffer_write, buffer_push, buffer_has_entry, buffer_read, buffer_pop;
  logic front_epoch, entry_epoch;
  logic [IndexBits-1:0] mailbox_index, buffer_write_index, buffer_read_index;
  logic [EntryBits-1:0] mailbox_in, mailbox_out, buffer_in, buffer_out;

  glp_receiver #(.N(N), .P(P), .K(K), .Signer(Signer), .MessageCapacity(MessageCapacity)) u_receiver (
      .clk_i,
      .rst_ni,
      .valid_i           (request_valid_i),
      .ready_o           (request_ready_o),
      .data_i            (request_data_i),
      .back_end_idle_i   (phase_o == '0),
      .takes_header_o    (takes_header),
      .takes_message_o   (takes_message),
      .takes_claim_o     (takes_claim),
      .takes_secret_o    (takes_secret),
      .takes_last_o      (takes_last),
      .count_o           (request_count),
      .command_o         (command),
      .message_bytes_o   (message_bytes),
      .malformed_o       (malformed),
      .epoch_o           (epoch),
      .seed_o            (seed),
      .claim_i           (digest),
      .mailbox_has_room_i(mailbox_has_room),
      .mailbox_write_o   (mailbox_write),
      .mailbox_data_o    (mailbox_in),
      .mailbox_push_o    (mailbox_push),
      .mailbox_job_o     (sent_job)
  );

  pqc_async_fifo #(.Entries(1), .Words(N), .Width(EntryBits), .TagBits(2)) u_mailbox (
      .write_clk_i  (clk_i),
      .write_rst_ni (rst_ni),
      .has_room_o   (mailbox_has_room),
      .write_i      (mailbox_write),
      .write_index_i(request_count[IndexBits-1:0]),
      .write_data_i (mailbox_in),
      .push_i       (mailbox_push),
      .tag_i        (sent_job),
      .read_clk_i   (clk_front_end_i),
      .read_rst_ni  (rst_front_end_ni),
      .has_entry_o  (mailbox_has_entry),
      .tag_o        (job),
      .read_i       (mailbox_read),
      .read_index_i (mailbox_index),
      .read_data_o  (mailbox_out),
      .pop_i        (mailbox_pop)
  );

  glp_front_end #(
      .N(N), .P(P), .K(K), .Signer(Signer), .Multipliers(Multipliers), .Lanes(Lanes),
      .PipelineDepth(PipelineDepth), .MultiplierUnit(MultiplierUnit), .TwiddleFile(TwiddleFile)
  ) u_front_end (
      .clk_i              (clk_front_end_i),
      .rst_ni             (rst_front_end_ni),
      .seed_i             (seed),
      .mailbox_has_entry_i(mailbox_has_entry),
      .mailbox_job_i      (job),
      .mailbox_read_o     (mailbox_read),
      .mailbox_index_o    (mailbox_index),
      .mailbox_data_i     (mailbox_out),
      .mailbox_pop_o      (mailbox_pop),
      .buffer_has_room_i  (buffer_has_room),
      .buffer_write_o     (buffer_write),
      .buffer_index_o     (buffer_write_index),
      .buffer_data_o      (buffer_in),
      .buffer_push_o      (buffer_push),
      .buffer_epoch_o     (front_epoch)
  );

  pqc_async_fifo #(.Entries(BufferDepth), .Words(N), .Width(EntryBits), .TagBits(1)) u_buffer (
      .write_clk_i  (clk_front_end_i),
      .write_rst_ni (rst_front_end_ni),
      .has_room_o   (buffer_has_room),
      .write_i      (buffer_write),
      .write_index_i(buffer_write_index),
      .write_data_i (buffer_in),
      .push_i       (buffer_push),
      .tag_i        (front_epoch),
      .read_clk_i   (clk_i),
      .read_rst_ni  (rst_ni),
      .has_entry_o  (buffer_has_entry),
      .tag_o        (entry_epoch),
      .read_i       (buffer_read),
      .read_index_i (buffer_read_index),
      .read_data_o  (buffer_out),
      .pop_i        (buffer_pop)
  );

  glp_back_end #(
      .N(N), .P(P), .K(K), .Signer(Signer), .SparseLanes(SparseLanes), .MessageCapacity(MessageCapacity)
  ) u_back_end (
      .clk_i,
      .rst_ni,
      .takes_header_i    (takes_header),
      .takes_message_i   (takes_message),
      .takes_claim_i     (takes_claim),
      .takes_secret_i    (takes_secret),
      .takes_last_i      (takes_last),
      .request_count_i   (request_count),
      .request_byte_i    (request_data_i[7:0]),
      .request_secret_i  ({request_data_i[Width+glp_pkg::y_bits(K)+:2], request_data_i[Width+:2]}),
      .command_i         (command),
      .message_bytes_i   (message_bytes),
      .malformed_i       (malformed),
      .epoch_i           (epoch),
      .digest_o          (digest),
      .buffer_has_entry_i(buffer_has_entry),
      .buffer_epoch_i    (entry_epoch),
      .buffer_read_o     (buffer_read),
      .buffer_index_o    (buffer_read_index),
      .buffer_data_i     (buffer_out),
      .buffer_pop_o      (buffer_pop),
      .reply_valid_o,
      .reply_ready_i,
      .reply_data_o,
      .reply_last_o,
      .phase_o
  );

endmodule
