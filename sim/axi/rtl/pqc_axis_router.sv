// Reads the beat that heads each packet, {last, stream[2:0], words[27:0]}, and hands the beats
// behind it to that stream. A header with no words or an unknown stream is passed over.
module pqc_axis_router #(
    parameter int Streams = 1
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               valid_i,
    output logic               ready_o,
    input  logic [       31:0] header_i,
    output logic [Streams-1:0] valid_o,
    input  logic [Streams-1:0] ready_i,
    input  logic [Streams-1:0] completes_word_i,
    output logic               last_o
);

  logic [27:0] remaining_q;
  logic [Streams-1:0] stream_q, named;  // one-hot
  logic ends_packet_q, in_packet;

  assign named = Streams'(1) << header_i[30:28];
  assign in_packet = remaining_q != '0;
  assign valid_o = valid_i && in_packet ? stream_q : '0;
  assign ready_o = !in_packet || |(stream_q & ready_i);
  assign last_o = ends_packet_q && remaining_q == 28'd1;

  always_ff @(posedge clk_i) begin
    if (valid_i && !in_packet) begin
      remaining_q <= named != '0 ? header_i[27:0] : '0;
      stream_q <= named;
      ends_packet_q <= header_i[31];
    end else if (|(valid_o & ready_i & completes_word_i)) begin
      remaining_q <= remaining_q - 1'b1;
    end
    if (!rst_ni) remaining_q <= '0;
  end

endmodule
