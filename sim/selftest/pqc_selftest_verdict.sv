// Counts an operation's cycles from `phase_o`. It passes if no word is wrong and it ends after
// just the predicted cycles; a wrong word, a wrong count or a hang fails it.
module pqc_selftest_verdict #(
    parameter logic [255:0] CountedPhases = 256'd1,  // bit i: phase i is part of `cycles`
    parameter logic [ 39:0] Cycles        = 40'd1,
    parameter logic [ 39:0] AllCycles     = 40'd1    // with those of input and output
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [ 7:0] phase_i,
    input  logic        wrong_i,
    input  logic        ended_i,
    output logic        pass_o,
    output logic        fail_o,
    output logic [39:0] cycles_o
);

  logic [39:0] all_cycles_q;
  logic is_on_time;

  assign is_on_time = cycles_o == Cycles && all_cycles_q == AllCycles;

  always_ff @(posedge clk_i) begin
    // A slow operation is counted to its end, so that `cycles_o` shows by how much.
    if (!ended_i) begin
      all_cycles_q <= all_cycles_q + 1'b1;
      if (CountedPhases[phase_i]) cycles_o <= cycles_o + 1'b1;
    end
    if (wrong_i || (ended_i ? !is_on_time : all_cycles_q == AllCycles)) fail_o <= 1'b1;
    pass_o <= ended_i && is_on_time && !wrong_i && !fail_o;
    if (!rst_ni) begin
      all_cycles_q <= '0;
      cycles_o <= '0;
      pass_o <= 1'b0;
      fail_o <= 1'b0;
    end
  end

endmodule
