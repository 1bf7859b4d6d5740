// The multipliers' clock domain.
//
// The loader empties the mailbox into the multipliers. For a key or a verification, multiplier 0
// then makes one product. For candidates, the sampler fills the multipliers in turn for ever, and
// the copier empties them into the buffer in the same turn, so candidates stay in counter order.
// Any job but a second pass abandons the work in hand and toggles the epoch that entries carry.
module glp_front_end #(
    parameter  int N              = 512,
    parameter  int P              = 8383489,
    parameter  int K              = 16384,
    parameter  int Signer         = 1,
    parameter  int Multipliers    = 7,
    parameter  int Lanes          = 1,
    parameter  int PipelineDepth  = 23,
    parameter  int MultiplierUnit = 0,
    parameter      TwiddleFile    = "",
    localparam int IndexBits      = $clog2(N),
    localparam int EntryBits      = glp_pkg::entry_bits(P, K)
) (
    input  logic                         clk_i,
    input  logic                         rst_ni,
    input  logic [glp_pkg::SeedBits-1:0] seed_i,  // of the other domain, but steady when it matters
    input  logic                         mailbox_has_entry_i,
    input  logic [                  1:0] mailbox_job_i,
    output logic                         mailbox_read_o,
    output logic [        IndexBits-1:0] mailbox_index_o,
    input  logic [        EntryBits-1:0] mailbox_data_i,
    output logic                         mailbox_pop_o,
    input  logic                         buffer_has_room_i,
    output logic                         buffer_write_o,
    output logic [        IndexBits-1:0] buffer_index_o,
    output logic [        EntryBits-1:0] buffer_data_o,
    output logic                         buffer_push_o,
    output logic                         buffer_epoch_o
);

  localparam int Width = $clog2(P);
  localparam int YBits = glp_pkg::y_bits(K);
  localparam int TurnBits = pqc_pkg::index_bits(Multipliers);

  logic [1:0] job_q;
  logic [TurnBits-1:0] fill_turn_q, copy_turn_q;
  logic loader_idle, loads, restart, is_signing, load_write, copier_idle, copy_read;
  logic sample_write, filled;
  logic [IndexBits-1:0] load_index, copy_index, write_index;
  logic [IndexBits:0] sample_count;
  logic [YBits-1:0] sample, y1, y2;
  logic [Multipliers-1:0] idle, done;
  logic [Multipliers*EntryBits-1:0] entries;

  function automatic logic [TurnBits-1:0] next_turn(input logic [TurnBits-1:0] turn);
    next_turn = turn == TurnBits'(Multipliers - 1) ? '0 : turn + 1'b1;
  endfunction

  assign loads = mailbox_has_entry_i && loader_idle && (mailbox_job_i != glp_pkg::SecondPass || done[0]);
  assign restart = loads && mailbox_job_i != glp_pkg::SecondPass;
  assign is_signing = job_q == glp_pkg::Candidates && loader_idle;
  assign {write_index, y2, y1} = sample_write ? {sample_count[IndexBits-1:0], sample, sample}
                                              : {load_index, mailbox_data_i[Width+:2*YBits]};

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      job_q          <= glp_pkg::Product;
      buffer_epoch_o <= 1'b0;
    end else if (loads) begin
      job_q          <= mailbox_job_i;
      buffer_epoch_o <= buffer_epoch_o ^ restart;
    end
    if (!rst_ni || restart) begin
      fill_turn_q <= '0;
      copy_turn_q <= '0;
    end else begin
      if (filled) fill_turn_q <= next_turn(fill_turn_q);
      if (buffer_push_o && is_signing) copy_turn_q <= next_turn(copy_turn_q);
    end
  end

  glp_mover #(.N(N)) u_loader (
      .clk_i,
      .clear_i      (!rst_ni),
      .start_i      (loads),
      .idle_o       (loader_idle),
      .read_o       (mailbox_read_o),
      .read_index_o (mailbox_index_o),
      .write_o      (load_write),
      .write_index_o(load_index),
      .finish_o     (mailbox_pop_o)
  );

  if (Signer != 0) begin : g_signer
    glp_sampler #(.N(N), .K(K)) u_sampler (
        .clk_i,
        .rst_ni,
        .restart_i(restart),
        .seed_i,
        .start_i  (is_signing && idle[fill_turn_q]),
        .write_o  (sample_write),
        .count_o  (sample_count),
        .value_o  (sample),
        .finish_o (filled)
    );
  end else begin : g_verifier
    logic unused;
    assign unused = ^{seed_i, idle};
    assign {sample_write, sample_count, sample, filled} = '0;
  end

  for (genvar index = 0; index < Multipliers; index++) begin : g_multiplier
    // The ports that both kinds of multiplier have.
    logic clear_i, start_i, accumulate_i, idle_o, done_o, write_a_i, write_y1_i, write_y2_i, read_i;
    logic [IndexBits-1:0] write_index_i, read_index_i;
    logic [Width-1:0] a_i, result_o;
    logic [YBits-1:0] y1_i, y2_i, y1_o, y2_o;
    logic is_loaded, is_filled, is_copied;

    assign is_loaded = index == 0 && mailbox_pop_o && job_q != glp_pkg::Candidates;
    assign is_filled = sample_write && fill_turn_q == TurnBits'(index);
    assign is_copied = copy_turn_q == TurnBits'(index);

    assign clear_i = restart || is_copied && buffer_push_o;
    assign start_i = is_filled && filled || is_loaded;
    assign accumulate_i = job_q == glp_pkg::SecondPass;
    assign write_a_i = load_write;
    assign write_y1_i = load_write || is_filled && !sample_count[IndexBits];
    assign write_y2_i = load_write || is_filled && sample_count[IndexBits];
    assign {write_index_i, y2_i, y1_i, a_i} = {write_index, y2, y1, mailbox_data_i[0+:Width]};
    assign {read_i, read_index_i} = {is_copied && copy_read, copy_index};
    assign {idle[index], done[index]} = {idle_o, done_o};
    assign entries[index*EntryBits+:EntryBits] = {y2_o, y1_o, result_o};

    if (MultiplierUnit == 0) begin : g_schoolbook
      localparam unused_file = TwiddleFile;
      logic unused_adding, unused_draining;
      glp_multiplier #(
          .N(N), .P(P), .Lanes(Lanes), .PipelineDepth(PipelineDepth), .SmallBits(YBits)
      ) u_multipliers (
          .adding_o(unused_adding), .draining_o(unused_draining), .*
      );
    end else begin : g_ntt
      glp_ntt_multiplier #(
          .N(N), .P(P), .Butterflies(Lanes), .PipelineDepth(PipelineDepth), .SmallBits(YBits),
          .TwiddleFile(TwiddleFile)
      ) u_ntt_multipliers (.*);
    end
  end

  glp_mover #(.N(N)) u_copier (
      .clk_i,
      .clear_i(!rst_ni || restart),
      .start_i(copier_idle && done[copy_turn_q] && buffer_has_room_i && loader_idle &&
               job_q != glp_pkg::FirstPass),
      .idle_o       (copier_idle),
      .read_o       (copy_read),
      .read_index_o (copy_index),
      .write_o      (buffer_write_o),
      .write_index_o(buffer_index_o),
      .finish_o     (buffer_push_o)
  );

  pqc_select #(.Count(Multipliers), .Width(EntryBits)) u_select (
      .words_i(entries), .index_i(copy_turn_q), .word_o(buffer_data_o)
  );

endmodule
