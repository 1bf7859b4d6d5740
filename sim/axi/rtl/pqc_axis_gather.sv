// Joins beats into words, lowest bits first. What a word leaves over of its final beat is ignored.
module pqc_axis_gather #(
    parameter int Width    = 1,
    parameter int BusWidth = 32
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                valid_i,
    output logic                ready_o,
    // verilator lint_off UNUSEDSIGNAL
    input  logic [BusWidth-1:0] data_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic                last_i,
    output logic                completes_word_o,
    output logic                valid_o,
    input  logic                ready_i,
    output logic [   Width-1:0] data_o,
    output logic                last_o
);

  localparam int Beats = pqc_pkg::ceil_div(Width, BusWidth);
  localparam int BeatBits = pqc_pkg::index_bits(Beats);

  logic [BeatBits-1:0] beat_q;
  logic fires;

  assign completes_word_o = beat_q == BeatBits'(Beats - 1);
  assign ready_o = !valid_o || ready_i;
  assign fires = valid_i && ready_o;

  for (genvar beat = 0; beat < Beats; beat++) begin : g_beat
    localparam int Low = beat * BusWidth;
    localparam int Bits = Width - Low < BusWidth ? Width - Low : BusWidth;
    logic [Bits-1:0] part_q;
    always_ff @(posedge clk_i) begin
      if (fires && beat_q == BeatBits'(beat)) part_q <= Bits'(data_i);
    end
    assign data_o[Low+:Bits] = part_q;
  end

  always_ff @(posedge clk_i) begin
    if (ready_o) valid_o <= fires && completes_word_o;
    if (fires) begin
      beat_q <= completes_word_o ? '0 : beat_q + 1'b1;
      last_o <= last_i;
    end
    if (!rst_ni) begin
      beat_q  <= '0;
      valid_o <= 1'b0;
    end
  end

endmodule
