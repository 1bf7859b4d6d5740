// The players' seeds, output shares, transcripts and commitments, and the last one's key shares.
// Data follows a read by one cycle and then holds. Buses of three words are by player.
module picnic_memories #(
    parameter  int SeedBits       = 128,
    parameter  int Gates          = 129,
    parameter  int Repetitions    = 2,
    parameter  bit Signs          = 1,
    parameter  bit Verifies       = 1,
    localparam int RepetitionBits = picnic_pkg::RepetitionBits,
    localparam int PlaceBits      = picnic_pkg::PlaceBits,
    localparam int ItemBits       = picnic_pkg::item_bits(SeedBits, Gates)
) (
    input  logic                      clk_i,
    // From the seed unit.
    input  logic                      store_seeds_i,
    input  logic [RepetitionBits-1:0] group_i,
    input  logic [    3*SeedBits-1:0] seeds_i,
    // From the repetitions, for repetition committed_i.
    input  logic [RepetitionBits-1:0] committed_i,
    input  logic [               2:0] store_commitments_i,
    input  logic                      commitment_word_i,
    input  logic [    3*SeedBits-1:0] commitments_i,
    input  logic                      store_output_shares_i,
    input  logic [    3*SeedBits-1:0] output_shares_i,
    input  logic                      store_key_share_i,
    input  logic [      SeedBits-1:0] key_share_i,
    input  logic                      store_transcripts_i,
    input  logic [               3:0] transcript_word_i,
    input  logic [         3*128-1:0] transcripts_i,
    // For the repetitions, which work on the seeds of two at once.
    input  logic                      read_taped_i,
    input  logic [RepetitionBits-1:0] next_taped_i,
    output logic [    3*SeedBits-1:0] tape_seeds_o,
    output logic [      SeedBits-1:0] key_share_o,
    input  logic                      read_committed_i,
    input  logic [RepetitionBits-1:0] next_committed_i,
    output logic [    3*SeedBits-1:0] commitment_seeds_o,
    // Any one item. What is read is filled up with zeros.
    input  logic                      write_i,
    input  logic [     PlaceBits-1:0] write_place_i,
    input  logic [      ItemBits-1:0] item_i,
    input  logic                      read_i,
    input  logic [     PlaceBits-1:0] read_place_i,
    output logic [      ItemBits-1:0] item_o
);

  localparam int BodyWords = picnic_pkg::body_words(Gates);
  localparam int TailBits = picnic_pkg::tail_bits(Gates);
  localparam int WordBits = pqc_pkg::index_bits(BodyWords);
  localparam int RowBits = pqc_pkg::index_bits(Repetitions);
  // A verifier is given one transcript for each repetition.
  localparam int Transcripts = Signs ? 3 : 1;

  logic [2:0] write_field, read_field;
  logic [1:0] write_player, read_player, field_q, player_q, tail_q;
  logic [3:0] write_word, read_word;
  logic [RepetitionBits-1:0] write_repetition, read_repetition;
  logic [RowBits-1:0] write_row, read_row, committed, seed_row;
  logic reads_transcript, stores_tail, unused;
  logic [Transcripts*128-1:0] bodies;
  logic [Transcripts*TailBits-1:0] tails;
  logic [3*SeedBits-1:0] by_player;
  logic [SeedBits-1:0] word;
  logic [TailBits-1:0] tail;

  assign {write_field, write_player, write_word, write_repetition} = write_place_i;
  assign {read_field, read_player, read_word, read_repetition} = read_place_i;
  assign write_row = RowBits'(write_repetition);
  assign read_row = RowBits'(read_repetition);
  assign committed = RowBits'(committed_i);
  assign seed_row = Signs && !read_taped_i ? read_row : RowBits'(next_taped_i);
  assign reads_transcript = read_i && read_field == picnic_pkg::Transcripts;
  assign stores_tail = transcript_word_i == 4'(BodyWords);
  assign unused = ^{
    write_repetition, read_repetition, write_word, committed_i, next_taped_i, next_committed_i,
    group_i, transcripts_i, item_i
  };

  for (genvar player = 0; player < 3; player++) begin : g_player
    localparam int Player = player;
    localparam int Low = player * SeedBits;
    logic writes;
    logic [SeedBits-1:0] output_share, commitment;

    assign writes = write_i && write_player == 2'(player);

    picnic_ram #(
        .Depth(Repetitions), .Width(SeedBits), .ReadPorts(2), .Stores(Signs), .Unpacks(Verifies)
    ) u_seed_ram (
        .clk_i, .store_i(store_seeds_i), .store_address_i(RowBits'(group_i)),
        .store_data_i(seeds_i[Low+:SeedBits]),
        .unpack_i(writes && write_field == picnic_pkg::Seeds), .unpack_address_i(write_row),
        .unpack_data_i(item_i[0+:SeedBits]),
        .read_i({read_committed_i, read_taped_i || read_i && read_field == picnic_pkg::Seeds}),
        .read_address_i({next_committed_i[RowBits-1:0], seed_row}),
        .read_data_o({commitment_seeds_o[Low+:SeedBits], tape_seeds_o[Low+:SeedBits]})
    );
    pqc_ram #(.Depth(Repetitions), .Width(SeedBits)) u_output_share_ram (
        .clk_i, .write_i(store_output_shares_i), .write_address_i(committed),
        .write_data_i(output_shares_i[Low+:SeedBits]),
        .read_i(read_i && read_field == picnic_pkg::OutputShares), .read_address_i(read_row),
        .read_data_o(output_share)
    );
    picnic_ram #(.Depth(2 * Repetitions), .Width(SeedBits), .Unpacks(Verifies)) u_commitment_ram (
        .clk_i, .store_i(store_commitments_i[Player]),
        .store_address_i({committed, commitment_word_i}),
        .store_data_i(commitments_i[Low+:SeedBits]),
        .unpack_i(writes && write_field == picnic_pkg::Commitments),
        .unpack_address_i({write_row, write_word[0]}), .unpack_data_i(item_i[0+:SeedBits]),
        .read_i(read_i && read_field == picnic_pkg::Commitments),
        .read_address_i({read_row, read_word[0]}), .read_data_o(commitment)
    );

    if (player < Transcripts) begin : g_transcript
      logic unpacks;
      assign unpacks = (Signs ? writes : write_i) && write_field == picnic_pkg::Transcripts;

      picnic_ram #(
          .Depth(Repetitions << WordBits), .Width(128), .Stores(Signs), .Unpacks(Verifies)
      ) u_body_ram (
          .clk_i, .store_i(store_transcripts_i && !stores_tail),
          .store_address_i({committed, transcript_word_i[WordBits-1:0]}),
          .store_data_i(transcripts_i[128*Player+:128]), .unpack_i(unpacks),
          .unpack_address_i({write_row, write_word[WordBits-1:0]}), .unpack_data_i(item_i[127:0]),
          .read_i(reads_transcript), .read_address_i({read_row, read_word[WordBits-1:0]}),
          .read_data_o(bodies[128*Player+:128])
      );
      // The unpacker writes it with every word of the body, and the last time rightly.
      picnic_ram #(
          .Depth(Repetitions), .Width(TailBits), .Stores(Signs), .Unpacks(Verifies)
      ) u_tail_ram (
          .clk_i, .store_i(store_transcripts_i && stores_tail), .store_address_i(committed),
          .store_data_i(transcripts_i[128*Player+:TailBits]), .unpack_i(unpacks),
          .unpack_address_i(write_row), .unpack_data_i(item_i[128+:TailBits]),
          .read_i(reads_transcript), .read_address_i(read_row),
          .read_data_o(tails[TailBits*Player+:TailBits])
      );
    end

    pqc_mux4 #(.Width(SeedBits)) u_field (
        .words_i({
          commitment, SeedBits'(bodies[128*(Player%Transcripts)+:128]), output_share,
          tape_seeds_o[Low+:SeedBits]
        }),
        .index_i(field_q), .word_o(by_player[Low+:SeedBits])
    );
  end

  picnic_ram #(
      .Depth(Repetitions), .Width(SeedBits), .Stores(Signs), .Unpacks(Verifies)
  ) u_key_share_ram (
      .clk_i, .store_i(store_key_share_i), .store_address_i(committed), .store_data_i(key_share_i),
      .unpack_i(write_i && write_field == picnic_pkg::KeyShares), .unpack_address_i(write_row),
      .unpack_data_i(item_i[0+:SeedBits]),
      .read_i(read_taped_i || read_i && read_field == picnic_pkg::KeyShares),
      .read_address_i(seed_row), .read_data_o(key_share_o)
  );

  always_ff @(posedge clk_i) begin
    if (read_i) begin
      field_q  <= read_field[1:0];
      player_q <= read_field == picnic_pkg::KeyShares ? 2'd3 : read_player;
      tail_q   <= reads_transcript && read_word == 4'(BodyWords - 1) ? read_player : 2'd3;
    end
  end

  pqc_mux4 #(.Width(SeedBits)) u_player (
      .words_i({key_share_o, by_player}), .index_i(player_q), .word_o(word)
  );
  pqc_mux4 #(.Width(TailBits)) u_tail_player (
      .words_i({{TailBits{1'b0}}, {(3 / Transcripts) {tails}}}), .index_i(tail_q), .word_o(tail)
  );
  assign item_o = ItemBits'(word) | ItemBits'({tail, 128'b0});

endmodule
