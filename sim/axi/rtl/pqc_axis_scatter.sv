// Cuts words into beats, lowest bits first. The sender holds each word until its final beat has
// left, so there is no register for it.
module pqc_axis_scatter #(
    parameter int Width    = 1,
    parameter int BusWidth = 32
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                valid_i,
    output logic                ready_o,
    input  logic [   Width-1:0] data_i,
    input  logic                last_i,
    output logic                valid_o,
    input  logic                ready_i,
    output logic [BusWidth-1:0] data_o,
    output logic                last_o
);

  localparam int Beats = pqc_pkg::ceil_div(Width, BusWidth);
  localparam int BeatBits = pqc_pkg::index_bits(Beats);

  logic [Beats*BusWidth-1:0] beats;
  logic [BeatBits-1:0] beat_q;
  logic is_final;

  assign beats = (Beats * BusWidth)'(data_i);
  assign is_final = beat_q == BeatBits'(Beats - 1);
  assign data_o = beats[beat_q*BusWidth+:BusWidth];
  assign valid_o = valid_i;
  assign last_o = last_i && is_final;
  assign ready_o = ready_i && is_final;

  always_ff @(posedge clk_i) begin
    if (valid_i && ready_i) beat_q <= is_final ? '0 : beat_q + 1'b1;
    if (!rst_ni) beat_q <= '0;
  end

endmodule
