// Sends a reply: segments with no gaps between their fields, then a status. The first header shows
// in the cycle after start_i, and from then on a word is on offer in every cycle.
module picnic_packer #(
    parameter  int SeedBits       = 128,
    parameter  int Gates          = 129,
    parameter  int Repetitions    = 2,
    parameter  int MessageBytes   = 1,
    parameter  bit Signs          = 1,
    parameter  bit Verifies       = 1,
    localparam int RepetitionBits = picnic_pkg::RepetitionBits,
    localparam int ItemBits       = picnic_pkg::item_bits(SeedBits, Gates),
    localparam int OpeningBits    = picnic_pkg::opening_bits(Repetitions)
) (
    input  logic                             clk_i,
    input  logic                             rst_ni,
    input  logic                             start_i,
    input  logic [                      7:0] type_i,         // the code of the headers
    input  logic                             succeeded_i,
    input  logic                             refuses_i,      // sends the status alone
    input  logic [       RepetitionBits-1:0] last_shares_i,
    input  logic [           2*SeedBits-1:0] public_key_i,
    input  logic [          OpeningBits-1:0] opening_i,
    output logic                             takes_message_o,
    input  logic [                    127:0] message_i,
    input  logic [                      1:0] first_challenge_i,
    input  logic [                      1:0] next_challenge_i,
    output logic                             read_o,
    output logic [picnic_pkg::PlaceBits-1:0] read_place_o,
    input  logic [             ItemBits-1:0] item_i,
    output logic                             valid_o,
    input  logic                             ready_i,
    output logic [                    127:0] data_o,
    output logic                             last_o
);

  localparam int SeedBytes = SeedBits / 8;
  localparam int SegmentBytes = 65520;
  localparam int ShortestSignature =
      OpeningBits / 8 + Repetitions * (4 * SeedBytes + pqc_pkg::ceil_div(Gates, 8));
  localparam int LeftBits = MessageBytes < 1 << 18 ? 18 : pqc_pkg::count_bits(MessageBytes);
  localparam int OpeningWords = OpeningBits / 128;
  localparam logic [127:0] LastMask = {128{1'b1}} >> 8 * ((16 - MessageBytes % 16) % 16);
  localparam logic [1:0] Idle = 2'd0, Header = 2'd1, Data = 2'd2, Status = 2'd3;
  localparam logic [7:0] Success = 8'he0, Failure = 8'hf0, EndsInput = 8'h03;

  logic [1:0] stage_q;
  logic [LeftBits-1:0] left_q;
  logic [11:0] word_q;  // of the segment
  logic [7:0] type_q;
  logic succeeded_q, is_message, is_key, continues, takes_data, ends_data;
  logic [15:0] length;
  logic [31:0] header;
  logic [127:0] signed_word;

  assign valid_o = stage_q != Idle;
  assign last_o = stage_q == Status;
  assign is_message = Verifies && (!Signs || type_q == picnic_pkg::MessageHeader);
  assign is_key = Signs && type_q == picnic_pkg::PublicKeyHeader;
  assign takes_data = stage_q == Data && ready_i;
  assign takes_message_o = takes_data && is_message;
  assign ends_data = left_q <= LeftBits'(16);

  assign continues = left_q > LeftBits'(SegmentBytes);
  assign length = continues ? 16'(SegmentBytes) : left_q[15:0];
  assign header = {
    length[7:0], length[15:8], 8'(continues && is_message),
    continues || is_key ? type_q : type_q | EndsInput
  };
  assign data_o = stage_q == Header ? 128'(header)
                : stage_q != Data ? {120'b0, succeeded_q ? Success : Failure}
                : !is_message ? signed_word : ends_data ? message_i & LastMask : message_i;

  always_ff @(posedge clk_i) begin
    if (!valid_o) begin
      {type_q, succeeded_q} <= {type_i, succeeded_i};
      left_q <= type_i == picnic_pkg::MessageHeader ? LeftBits'(MessageBytes)
              : type_i == picnic_pkg::PublicKeyHeader ? LeftBits'(2 * SeedBytes)
              : LeftBits'(ShortestSignature) + (LeftBits'(last_shares_i) << $clog2(SeedBytes));
    end else if (takes_data) begin
      left_q <= left_q - LeftBits'(16);
    end
    if (stage_q != Data) word_q <= '0;
    else if (ready_i) word_q <= word_q + 1'b1;

    if (!rst_ni) stage_q <= Idle;
    else if (start_i) stage_q <= refuses_i ? Status : Header;
    else if (ready_i) begin
      case (stage_q)
        Header: stage_q <= left_q == '0 ? Status : Data;
        Data: stage_q <= ends_data ? Status : word_q == 12'(SegmentBytes / 16 - 1) ? Header : Data;
        default: stage_q <= Idle;
      endcase
    end
  end

  if (Signs) begin : g_signs
    logic [1:0] unused_challenge;
    logic [5:0] bytes, bytes_q;
    logic [127:0] key_word, opening_word, queued_word;
    logic queues_q, pending_q, item_ready, at_end, unused_has_tail, unused_is_last;

    // The opening's whole words come from its register, and the rest starts the queue.
    assign read_o = valid_o && type_q == picnic_pkg::SignatureHeader && !last_o && !at_end &&
        (!pending_q || item_ready);
    assign signed_word = is_key ? key_word : queues_q ? queued_word : opening_word;

    always_ff @(posedge clk_i) begin
      if (read_o) bytes_q <= bytes;
      pending_q <= valid_o && (read_o || pending_q && !item_ready);
      queues_q  <= valid_o && (queues_q || takes_data && word_q == 12'(OpeningWords - 1));
    end

    pqc_select #(.Count(SeedBits / 64), .Width(128)) u_key_word (
        .words_i(public_key_i), .index_i(word_q[0+:$clog2(SeedBits/64)]), .word_o(key_word)
    );
    pqc_select #(.Count(OpeningWords), .Width(128)) u_opening_word (
        .words_i(opening_i[0+:128*OpeningWords]), .index_i(word_q[0+:$clog2(OpeningWords)]),
        .word_o(opening_word)
    );
    picnic_signature_cursor #(
        .SeedBits(SeedBits), .Gates(Gates), .Repetitions(Repetitions)
    ) u_cursor (
        .clk_i, .rewind_i(!valid_o), .advance_i(read_o), .first_challenge_i, .next_challenge_i,
        .challenge_o(unused_challenge), .place_o(read_place_o), .bytes_o(bytes),
        .has_tail_o(unused_has_tail), .is_last_o(unused_is_last), .at_end_o(at_end)
    );
    picnic_item_queue #(.ItemBits(ItemBits)) u_queue (
        .clk_i, .load_i(!valid_o), .first_i(120'(opening_i >> 128 * OpeningWords)),
        .first_bytes_i(4'(OpeningBits / 8)), .item_valid_i(pending_q), .item_ready_o(item_ready),
        .item_i, .item_bytes_i(bytes_q), .take_i(takes_data && queues_q), .word_o(queued_word)
    );
  end else begin : g_echoes
    logic unused;
    assign unused = ^{public_key_i, opening_i, first_challenge_i, next_challenge_i, item_i};
    assign {read_o, read_place_o, signed_word} = '0;
  end

endmodule
