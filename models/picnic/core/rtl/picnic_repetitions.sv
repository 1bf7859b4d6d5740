// Takes each repetition through the tape units, the MPC and the commitment units. The tape units
// and the memories are by player. The others are by lane: a verifier's lane 0 holds the player that
// the challenge names. picnic_memories describes the ports that lead to it.
module picnic_repetitions #(
    parameter  int SeedBits       = 128,
    parameter  int RateBits       = 1344,
    parameter  int RoundsPerCycle = 1,
    parameter  int N              = 43,
    parameter  int M              = 1,
    parameter  int R              = 43,
    parameter  int Repetitions    = 2,
    parameter  int Overlap        = 0,
    parameter  int Constants      = 0,
    parameter  int Matrices       = 0,
    parameter  int RowsPerCycle   = 1,
    parameter  bit Signs          = 1,
    parameter  bit Verifies       = 1,
    parameter      WhiteningFile  = "",
    parameter      RoundKeyFile   = "",
    parameter      LinearFile     = "",
    parameter      TailFile       = "",
    parameter      LastFile       = "",
    parameter      OrderFile      = "",
    localparam int RepetitionBits = picnic_pkg::RepetitionBits,
    localparam int TailBits       = picnic_pkg::tail_bits(3 * M * R)
) (
    input  logic                             clk_i,
    input  logic                             rst_ni,
    input  logic                             runs_i,
    input  logic                             encrypts_i,        // starts the MPC on the real key
    input  logic                             verifies_i,
    output logic                             mpc_idle_o,
    output logic                             finishing_o,       // it stores the last commitments
    input  logic [             SeedBits-1:0] key_i,
    input  logic [           2*SeedBits-1:0] public_key_i,
    input  logic [ picnic_pkg::SaltBits-1:0] salt_i,
    input  logic [                      1:0] challenge_i,       // of next_taped_o, a cycle later
    output logic [             SeedBits-1:0] ciphertext_o,
    output logic [       RepetitionBits-1:0] committed_o,
    output logic [                      2:0] store_commitments_o,
    output logic                             commitment_word_o,
    output logic [           3*SeedBits-1:0] commitments_o,
    output logic                             store_output_shares_o,
    output logic [           3*SeedBits-1:0] output_shares_o,
    output logic                             store_key_share_o,
    output logic [             SeedBits-1:0] key_share_o,
    output logic                             store_transcripts_o,
    output logic [                      3:0] transcript_word_o,
    output logic [                3*128-1:0] transcripts_o,
    output logic                             read_taped_o,
    output logic [       RepetitionBits-1:0] next_taped_o,
    input  logic [           3*SeedBits-1:0] tape_seeds_i,
    input  logic [             SeedBits-1:0] key_share_i,
    output logic                             read_committed_o,
    output logic [       RepetitionBits-1:0] next_committed_o,
    input  logic [           3*SeedBits-1:0] commitment_seeds_i,
    output logic                             read_o,
    output logic [picnic_pkg::PlaceBits-1:0] read_place_o,
    input  logic [         128+TailBits-1:0] item_i
);

  localparam int Full = 2;
  localparam int Lanes = Signs ? 3 : 2;
  localparam int TranscriptBits = 8 * pqc_pkg::ceil_div(3 * M * R, 8);
  localparam int TapesBits = (Verifies ? 4 : 3) * TranscriptBits;
  localparam int ViewsBits = Lanes * (SeedBits + TranscriptBits) + 2 * SeedBits;
  localparam logic [7:0] TapeSeed = 8'd2, CommittedSeed = 8'd4;

  logic verifies, start_tapes, start_mpc, advances, stores, mover_idle, unused;
  logic [2:0] tapes_idle, commitments_idle;
  logic [RepetitionBits-1:0] taped;
  logic [1:0] first_taped_q, first_committed_q, first_next, first_taped, first_simulated;
  logic [1:0] first_committed, to_players;
  logic [3:0] read_word;
  logic [2*SeedBits-1:0] drawn_shares, lane_shares, lane_seeds, mpc_outputs, outputs;
  logic [SeedBits-1:0] last_share, last_output;
  logic [3*SeedBits-1:0] halves, seeds, all_outputs;
  logic [3*TranscriptBits-1:0] masks;
  logic [TranscriptBits-1:0] opened;
  logic [4*TranscriptBits-1:0] tapes;
  logic [Lanes*SeedBits-1:0] mpc_key_shares, key_shares;
  logic [Lanes*TranscriptBits-1:0] mpc_transcripts, transcripts;

  assign verifies = Verifies && (!Signs || verifies_i);
  assign next_taped_o = taped + 1'b1;
  assign next_committed_o = committed_o + 1'b1;
  assign unused = ^{advances, opened};

  picnic_sequencer #(.Repetitions(Repetitions), .Overlap(Overlap)) u_sequencer (
      .clk_i, .rst_ni, .runs_i, .mpc_idle_i(mpc_idle_o),
      .all_idle_i(&{tapes_idle, commitments_idle, mpc_idle_o, mover_idle}),
      .addresses_o(read_taped_o), .start_tapes_o(start_tapes), .start_mpc_o(start_mpc),
      .start_commitments_o(read_committed_o), .advances_o(advances), .stores_o(stores),
      .second_word_o(commitment_word_o), .finishing_o, .taped_o(taped), .committed_o
  );

  // Each repetition's first player travels with it.
  assign first_next = verifies ? challenge_i : '0;
  assign first_taped = verifies ? first_taped_q : '0;
  assign first_committed = Verifies ? first_committed_q : '0;
  assign to_players = {first_committed[0], first_committed[1]};
  always_ff @(posedge clk_i) begin
    if (start_tapes) first_taped_q <= first_next;
    if (read_committed_o) first_committed_q <= first_simulated;
  end

  // The last player's key share follows from the others', so its tape has masks alone.
  for (genvar player = 0; player < 3; player++) begin : g_player
    localparam int Player = player;
    localparam logic [1:0] Hiding = 2'((player + 1) % 3);
    localparam int TapeBits = TranscriptBits + (player < 2 ? SeedBits : 0);
    localparam int Blocks = pqc_pkg::ceil_div(TapeBits, RateBits);
    logic [Blocks*RateBits-1:0] tape;
    logic unused_rest;

    picnic_double_hash #(
        .SeedBits(SeedBits), .RateBits(RateBits), .RoundsPerCycle(RoundsPerCycle),
        .SeedDomain(TapeSeed), .DataBits(picnic_pkg::SaltBits + 48), .OutputBlocks(Blocks)
    ) u_tapes (
        .clk_i, .rst_ni, .start_i(start_tapes && !(verifies && challenge_i == Hiding)),
        .idle_o(tapes_idle[Player]), .seed_i(tape_seeds_i[Player*SeedBits+:SeedBits]),
        .data_i({16'(TapeBits / 8), 16'(Player), 16'(taped), salt_i}), .output_o(tape)
    );
    assign unused_rest = ^tape;
    assign masks[player*TranscriptBits+:TranscriptBits] = tape[TapeBits-1-:TranscriptBits];
    if (player < 2) begin : g_draws_share
      assign drawn_shares[player*SeedBits+:SeedBits] = tape[0+:SeedBits];
    end
    assign store_commitments_o[player] = stores && !(verifies && first_committed == Hiding);
  end

  assign last_share =
      verifies ? key_share_i : drawn_shares[0+:SeedBits] ^ drawn_shares[SeedBits+:SeedBits] ^ key_i;
  picnic_rotator #(.Width(SeedBits), .Outputs(2), .Rotates(Verifies)) u_key_shares (
      .words_i({last_share, drawn_shares}), .steps_i(first_taped), .words_o(lane_shares)
  );

  // Without full overlap, the units on either side of the MPC rest while it runs.
  if (Overlap == Full) begin : g_held_tapes
    logic [TapesBits-1:0] held;
    picnic_register #(.Width(TapesBits)) u_buffers (
        .clk_i, .load_i(start_mpc), .data_i(TapesBits'({opened, masks})), .data_o(held)
    );
    assign tapes = (4 * TranscriptBits)'(held);
  end else begin : g_wired_tapes
    assign tapes = {opened, masks};
  end
  if (Overlap == Full) begin : g_held_views
    picnic_register #(.Width(ViewsBits)) u_buffers (
        .clk_i, .load_i(advances), .data_i({mpc_outputs, mpc_transcripts, mpc_key_shares}),
        .data_o({outputs, transcripts, key_shares})
    );
  end else begin : g_wired_views
    assign {outputs, transcripts, key_shares} = {mpc_outputs, mpc_transcripts, mpc_key_shares};
  end

  picnic_mpc #(
      .SeedBits(SeedBits), .N(N), .M(M), .R(R), .Constants(Constants), .Matrices(Matrices),
      .RowsPerCycle(RowsPerCycle), .Signs(Signs), .Verifies(Verifies),
      .WhiteningFile(WhiteningFile), .RoundKeyFile(RoundKeyFile), .LinearFile(LinearFile),
      .TailFile(TailFile), .LastFile(LastFile), .OrderFile(OrderFile)
  ) u_mpc (
      .clk_i, .rst_ni, .start_i(start_mpc || encrypts_i), .encrypts_i, .verifies_i(verifies),
      .first_player_i(first_taped), .idle_o(mpc_idle_o), .key_i,
      .plaintext_i(public_key_i[SeedBits+:SeedBits]),
      .key_shares_i((Lanes * SeedBits)'({last_share, lane_shares})),
      .masks_i(tapes[0+:3*TranscriptBits]), .opened_i(tapes[3*TranscriptBits+:TranscriptBits]),
      .first_player_o(first_simulated), .key_shares_o(mpc_key_shares),
      .transcripts_o(mpc_transcripts), .output_shares_o(mpc_outputs), .ciphertext_o
  );

  assign last_output = outputs[0+:SeedBits] ^ outputs[SeedBits+:SeedBits] ^
      (verifies ? public_key_i[0+:SeedBits] : ciphertext_o);
  assign all_outputs = {last_output, outputs};
  assign seeds = {commitment_seeds_i[2*SeedBits+:SeedBits], lane_seeds};
  picnic_rotator #(.Width(SeedBits), .Outputs(2), .Rotates(Verifies)) u_lane_seeds (
      .words_i(commitment_seeds_i), .steps_i(first_committed), .words_o(lane_seeds)
  );

  for (genvar lane = 0; lane < 3; lane++) begin : g_lane
    localparam int Lane = lane;
    localparam int Low = lane * SeedBits;
    if (lane < Lanes) begin : g_built
      logic [RateBits-1:0] commitment;
      logic unused_rest;

      picnic_double_hash #(
          .SeedBits(SeedBits), .RateBits(RateBits), .RoundsPerCycle(RoundsPerCycle),
          .SeedDomain(CommittedSeed), .LeadingZeros(8), .DataBits(2 * SeedBits + TranscriptBits)
      ) u_commitments (
          .clk_i, .rst_ni, .start_i(read_committed_o && (Lane < 2 || !verifies)),
          .idle_o(commitments_idle[Lane]), .seed_i(seeds[Low+:SeedBits]),
          .data_i({
            all_outputs[Low+:SeedBits], transcripts[Lane*TranscriptBits+:TranscriptBits],
            key_shares[Low+:SeedBits]
          }),
          .output_o(commitment)
      );
      assign unused_rest = ^commitment;
      pqc_mux4 #(.Ways(2), .Width(SeedBits)) u_half (
          .words_i(commitment[0+:2*SeedBits]), .index_i({2{commitment_word_o}}),
          .word_o(halves[Low+:SeedBits])
      );
    end else begin : g_absent
      logic unused_seed;
      assign unused_seed = ^seeds[Low+:SeedBits];
      assign commitments_idle[lane] = 1'b1;
      assign halves[Low+:SeedBits] = '0;
    end
  end

  picnic_rotator #(.Width(SeedBits), .Rotates(Verifies)) u_stored_commitments (
      .words_i(halves), .steps_i(to_players), .words_o(commitments_o)
  );
  picnic_rotator #(.Width(SeedBits), .Rotates(Verifies)) u_stored_outputs (
      .words_i(all_outputs), .steps_i(to_players), .words_o(output_shares_o)
  );
  assign store_output_shares_o = stores && !commitment_word_o;
  assign store_key_share_o = store_output_shares_o && !verifies;
  assign key_share_o = key_shares[Lanes*SeedBits-1-:SeedBits];

  picnic_transcript_mover #(
      .Gates(3 * M * R), .Signs(Signs), .Verifies(Verifies)
  ) u_transcript_mover (
      .clk_i, .rst_ni, .start_i(verifies ? start_tapes : read_committed_o), .verifies_i(verifies),
      .idle_o(mover_idle), .transcripts_i((3 * TranscriptBits)'(transcripts)),
      .store_o(store_transcripts_o), .word_o(transcript_word_o), .words_o(transcripts_o),
      .read_o, .read_word_o(read_word), .item_i, .opened_o(opened)
  );
  assign read_place_o = {
    picnic_pkg::Transcripts, picnic_pkg::next_player(mover_idle ? first_next : first_taped),
    read_word, mover_idle ? next_taped_o : taped
  };

endmodule
