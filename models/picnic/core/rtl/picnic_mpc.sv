// LowMC on shares. Two lanes have a datapath. When signing, the third lane's S-box inputs are the
// other two plus those of the real encryption, which the first lane has run beforehand.
//
// The cycle that starts it whitens. Each round has a cycle of AND gates, then the linear layer.
// All ports are byte strings. The key shares are read at the start, and the rest until idle_o.
module picnic_mpc #(
    parameter  int SeedBits       = 128,
    parameter  int N              = 4,
    parameter  int M              = 1,
    parameter  int R              = 1,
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
    localparam int Lanes          = Signs ? 3 : 2,
    localparam int TranscriptBits = 8 * pqc_pkg::ceil_div(3 * M * R, 8)
) (
    input  logic                            clk_i,
    input  logic                            rst_ni,
    input  logic                            start_i,
    input  logic                            encrypts_i,      // with start_i: the real key, unshared
    input  logic                            verifies_i,
    input  logic [                     1:0] first_player_i,  // with start_i: that of lane 0
    output logic                            idle_o,
    input  logic [            SeedBits-1:0] key_i,
    input  logic [            SeedBits-1:0] plaintext_i,
    input  logic [      Lanes*SeedBits-1:0] key_shares_i,    // by lane
    input  logic [    3*TranscriptBits-1:0] masks_i,         // by player
    input  logic [      TranscriptBits-1:0] opened_i,        // lane 1's, from the signature
    output logic [                     1:0] first_player_o,
    output logic [      Lanes*SeedBits-1:0] key_shares_o,
    output logic [Lanes*TranscriptBits-1:0] transcripts_o,
    output logic [          2*SeedBits-1:0] output_shares_o,
    output logic [            SeedBits-1:0] ciphertext_o     // of the real encryption
);

  localparam int Head = 3 * M;
  localparam int Gates = Head * R;
  localparam bit ReducesKeys = Constants != 2;
  localparam int Passes = Matrices == 1 ? pqc_pkg::ceil_div(N, RowsPerCycle) : 1;
  localparam int WhiteningRows = ReducesKeys ? N + Head : N;
  localparam int RoundBits = pqc_pkg::index_bits(R);
  localparam int PassBits = pqc_pkg::index_bits(Passes);
  localparam logic [1:0] Idle = 2'd0, AndGates = 2'd1, Linear = 2'd2;

  logic [1:0] stage_q, first_player_q;
  logic [RoundBits-1:0] round_q;
  logic [PassBits-1:0] pass_q;
  logic encrypts_q, shared, evaluates, last_round, ends_round, ends_block, unused;
  logic [SeedBits-1:0] plaintext;
  logic [Lanes*SeedBits-1:0] key_shares;
  logic [2*(N+1)-1:0] keys;
  logic [2*N-1:0] states, next_states;
  logic [2*Head-1:0] next_head_keys;
  logic [4*TranscriptBits-1:0] tapes;
  logic [4*Head-1:0] round_tapes;
  logic [3*Head-1:0] heads, masks;
  logic [Lanes*Head-1:0] changes;

  assign idle_o = stage_q == Idle;
  assign first_player_o = Verifies ? first_player_q : '0;
  assign shared = !Signs || !encrypts_q;
  assign evaluates = stage_q == AndGates;
  assign last_round = round_q == RoundBits'(R - 1);
  assign ends_block = ends_round && last_round;
  assign unused =
      ^{plaintext, changes[Lanes*Head-1-:Head], masks[2*Head+:Head], tapes, round_tapes};

  if (Passes > 1) begin : g_passes
    assign ends_round = stage_q == Linear && pass_q == PassBits'(Passes - 1);
    always_ff @(posedge clk_i) pass_q <= stage_q == Linear && !ends_round ? pass_q + 1'b1 : '0;
  end else begin : g_whole
    assign ends_round = stage_q == Linear;
    assign pass_q = '0;
  end

  always_ff @(posedge clk_i) begin
    if (start_i) {encrypts_q, first_player_q} <= {encrypts_i, first_player_i};
    if (!rst_ni || ends_block) round_q <= '0;
    else if (ends_round) round_q <= round_q + 1'b1;
    if (!rst_ni || ends_block) stage_q <= Idle;
    else if (start_i || ends_round) stage_q <= AndGates;
    else if (evaluates) stage_q <= Linear;
  end

  assign key_shares = {
    key_shares_i[Lanes*SeedBits-1:SeedBits], Signs && encrypts_i ? key_i : key_shares_i[0+:SeedBits]
  };
  picnic_register #(.Width(Lanes * SeedBits)) u_key_shares (
      .clk_i, .load_i(start_i), .data_i(key_shares), .data_o(key_shares_o)
  );
  picnic_mirror #(.Width(SeedBits)) u_plaintext (.bits_i(plaintext_i), .bits_o(plaintext));

  // Only this round's masks go from players to lanes. The opened transcript is the fourth tape.
  assign tapes = {opened_i, masks_i};
  for (genvar tape = 0; tape < 4; tape++) begin : g_tape
    localparam int Tape = tape;
    if (tape < 3 || Verifies) begin : g_used
      logic [TranscriptBits-1:0] bits;
      logic unused_fill;
      assign unused_fill = ^bits[TranscriptBits-1-:8];
      picnic_mirror #(.Width(TranscriptBits)) u_mirror (
          .bits_i(tapes[Tape*TranscriptBits+:TranscriptBits]), .bits_o(bits)
      );
      pqc_select #(.Count(R), .Width(Head)) u_round (
          .words_i(bits[Gates-1:0]), .index_i(round_q), .word_o(round_tapes[Tape*Head+:Head])
      );
    end else begin : g_absent
      assign round_tapes[Tape*Head+:Head] = '0;
    end
  end
  picnic_rotator #(.Width(Head), .Outputs(Lanes), .Rotates(Verifies)) u_masks (
      .words_i(round_tapes[0+:3*Head]), .steps_i(first_player_o), .words_o(masks[0+:Lanes*Head])
  );

  assign heads[0+:2*Head] = {shared ? states[N+:Head] : {Head{1'b0}}, states[0+:Head]};

  if (Signs) begin : g_third_lane
    logic [Head-1:0] real_head;
    logic [N-1:0] ciphertext;
    pqc_async_ram #(.Depth(R), .Width(Head)) u_real_heads (
        .clk_i, .write_i(evaluates && !shared), .write_address_i(round_q),
        .write_data_i(states[0+:Head]), .read_address_i(round_q), .read_data_o(real_head)
    );
    assign heads[2*Head+:Head] = states[0+:Head] ^ states[N+:Head] ^ real_head;
    picnic_register #(.Width(N)) u_ciphertext (
        .clk_i, .load_i(ends_block && !shared), .data_i(next_states[0+:N]), .data_o(ciphertext)
    );
    picnic_mirror #(.Width(SeedBits)) u_mirror (
        .bits_i(SeedBits'(ciphertext)), .bits_o(ciphertext_o)
    );
  end else begin : g_two_lanes
    assign {heads[2*Head+:Head], masks[2*Head+:Head]} = '0;
    assign ciphertext_o = '0;
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    localparam int Lane = lane;
    localparam int Peer = (lane + 1) % 3;
    logic [Head-1:0] gates;
    logic [Gates-1:0] transcript_q;

    picnic_gates #(.Head(Head)) u_gates (
        .own_i(heads[Lane*Head+:Head]), .peer_i(heads[Peer*Head+:Head]),
        .mask_i(shared ? masks[Lane*Head+:Head] ^ masks[Peer*Head+:Head] : {Head{1'b0}}),
        .is_given_i(Lane == 1 && Verifies && (!Signs || verifies_i)),
        .given_i(round_tapes[3*Head+:Head]), .gates_o(gates), .change_o(changes[Lane*Head+:Head])
    );
    always_ff @(posedge clk_i) if (evaluates) transcript_q <= Gates'({gates, transcript_q} >> Head);
    picnic_mirror #(.Width(TranscriptBits)) u_mirror (
        .bits_i(TranscriptBits'(transcript_q)),
        .bits_o(transcripts_o[Lane*TranscriptBits+:TranscriptBits])
    );
  end

  for (genvar lane = 0; lane < 2; lane++) begin : g_datapath
    localparam int Lane = lane;
    // Player 0 alone adds the plaintext and the round constants.
    localparam logic [1:0] Adding = 2'(2 * lane);
    logic [SeedBits-1:0] first_key, key;
    logic [WhiteningRows-1:0] whitening;
    logic [N-1:0] state_q, entering;
    logic [Head-1:0] head_key_q;
    logic adds, unused_key;

    assign adds = (Verifies ? first_player_i : 2'd0) == Adding;
    assign unused_key = ^{first_key, key};
    picnic_mirror #(.Width(2 * SeedBits)) u_keys (
        .bits_i({key_shares[Lane*SeedBits+:SeedBits], key_shares_o[Lane*SeedBits+:SeedBits]}),
        .bits_o({first_key, key})
    );
    lowmc_network #(.Rows(WhiteningRows), .Columns(N + 1), .File(WhiteningFile)) u_whitening (
        .vector_i({adds, first_key[N-1:0]}), .product_o(whitening)
    );

    assign keys[lane*(N+1)+:N+1] = {first_player_o == Adding, key[N-1:0]};
    assign states[lane*N+:N] = state_q;
    assign entering =
        idle_o ? whitening[N-1:0] ^ (adds ? plaintext[N-1:0] : '0) : next_states[lane*N+:N];

    always_ff @(posedge clk_i) begin
      if (start_i || ends_round) begin
        state_q    <= entering;
        head_key_q <= idle_o ? Head'(whitening >> N) : next_head_keys[Lane*Head+:Head];
      end else if (evaluates) begin
        state_q[Head-1:0] <=
            state_q[Head-1:0] ^ changes[Lane*Head+:Head] ^ (ReducesKeys ? head_key_q : '0);
      end
    end
    picnic_mirror #(.Width(SeedBits)) u_mirror (
        .bits_i(SeedBits'(state_q)), .bits_o(output_shares_o[Lane*SeedBits+:SeedBits])
    );
  end

  lowmc_layer #(
      .N(N), .K(N), .Head(Head), .R(R), .ReducesKeys(ReducesKeys),
      .SplitsLinear(Constants == 0 && Head < N), .InBram(Matrices == 1), .Passes(Passes),
      .Shares(2), .Pauses(1'b1), .RoundKeyFile(RoundKeyFile), .LinearFile(LinearFile),
      .TailFile(TailFile), .LastFile(LastFile), .OrderFile(OrderFile)
  ) u_layer (
      .clk_i, .round_i(round_q), .last_round_i(last_round), .pass_i(pass_q),
      .goes_on_i(!idle_o && !ends_block), .pause_i(evaluates), .key_i(keys), .substituted_i(states),
      .state_o(next_states), .head_key_o(next_head_keys)
  );

endmodule
