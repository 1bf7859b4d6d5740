// Moves a repetition's transcripts a word a cycle: into the memories when signing, and the opened
// one out of them when verifying.
module picnic_transcript_mover #(
    parameter  int Gates          = 129,
    parameter  bit Signs          = 1,
    parameter  bit Verifies       = 1,
    localparam int BodyWords      = picnic_pkg::body_words(Gates),
    localparam int TailBits       = picnic_pkg::tail_bits(Gates),
    localparam int TranscriptBits = 128 * BodyWords + TailBits
) (
    input  logic                        clk_i,
    input  logic                        rst_ni,
    input  logic                        start_i,
    input  logic                        verifies_i,
    output logic                        idle_o,
    input  logic [3*TranscriptBits-1:0] transcripts_i,
    output logic                        store_o,
    output logic [                 3:0] word_o,
    output logic [           3*128-1:0] words_o,
    output logic                        read_o,
    output logic [                 3:0] read_word_o,
    input  logic [    128+TailBits-1:0] item_i,
    output logic [  TranscriptBits-1:0] opened_o
);

  logic busy_q, unused;
  logic [3:0] word_q;

  assign idle_o = !busy_q;
  assign store_o = busy_q && !verifies_i;
  assign word_o = word_q;
  assign read_word_o = busy_q ? word_q + 1'b1 : '0;
  // The tail comes with the last word of the body, and stays on the port.
  assign read_o = verifies_i && (start_i || busy_q) && read_word_o < 4'(BodyWords);
  assign unused = ^{transcripts_i, item_i};

  always_ff @(posedge clk_i) begin
    word_q <= read_word_o;
    busy_q <= rst_ni && (start_i || busy_q && word_q != 4'(BodyWords));
  end

  if (Signs) begin : g_stores
    for (genvar player = 0; player < 3; player++) begin : g_player
      localparam int Player = player;
      pqc_select #(.Count(BodyWords + 1), .Width(128)) u_word (
          .words_i((128 * BodyWords + 128)'(transcripts_i[Player*TranscriptBits+:TranscriptBits])),
          .index_i(word_q[0+:pqc_pkg::count_bits(BodyWords)]), .word_o(words_o[128*Player+:128])
      );
    end
  end else begin : g_no_stores
    assign words_o = '0;
  end

  if (Verifies) begin : g_loads
    for (genvar word = 0; word <= BodyWords; word++) begin : g_word
      localparam int Word = word;
      localparam int Width = word < BodyWords ? 128 : TailBits;
      picnic_register #(.Width(Width)) u_opened (
          .clk_i, .load_i(busy_q && word_q == 4'(Word)), .data_i(item_i[Word/BodyWords*128+:Width]),
          .data_o(opened_o[128*Word+:Width])
      );
    end
  end else begin : g_no_loads
    assign opened_o = '0;
  end

endmodule
