// Keccak-f[1600] on the whole state, RoundsPerCycle rounds at each edge.
//
// A permutation started in cycle c shows its result in cycle c + 24 / RoundsPerCycle, when ready_o
// is high again and the next may start. A block is absorbed together with the first round.
// A new hash needs clear_i in some cycle before it starts.
module keccak_permutation #(
    parameter int                  RateBits       = 1344,
    parameter int                  RoundsPerCycle = 1,     // a divisor of 24
    // Bits left out are zero and cost no LUT. Yosys would read a default of '1 as the number 1.
    parameter logic [RateBits-1:0] BlockMask      = {RateBits{1'b1}}
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                clear_i,   // zeroes the state and ends any permutation
    input  logic                start_i,   // only while ready_o
    input  logic                absorb_i,  // only with start_i: take block_i
    input  logic [RateBits-1:0] block_i,
    output logic                ready_o,
    output logic [RateBits-1:0] rate_o     // the outer part of the state, first byte lowest
);

  localparam int Steps = 24 / RoundsPerCycle;
  localparam int StepBits = Steps > 1 ? $clog2(Steps) : 1;
  localparam logic [1599:0] Mask = 1600'(BlockMask);

  // Bit `position` of the constant of round `offset` of every step, from the LFSR of FIPS 202.
  function automatic logic [2**StepBits-1:0] constant_column(input integer offset,
                                                             input integer position);
    logic [7:0] lfsr;
    constant_column = '0;
    lfsr = 8'h01;
    for (int index = 0; index < 24 * 7; index++) begin
      if (index % 7 == position && index / 7 % RoundsPerCycle == offset) begin
        constant_column[index/7/RoundsPerCycle] = lfsr[0];
      end
      lfsr = {lfsr[6:0], 1'b0} ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
  endfunction

  logic [1599:0] state_q, block, absorbed, next_state;
  logic [StepBits-1:0] step_q;
  logic clears, steps, unused_capacity;

  assign ready_o         = step_q == '0;
  assign rate_o          = state_q[RateBits-1:0];
  assign unused_capacity = ^state_q[1599:RateBits];
  assign block           = 1600'(block_i);
  assign next_state      = g_round[RoundsPerCycle-1].leaving;
  assign clears          = !rst_ni || clear_i;
  assign steps           = start_i || !ready_o;

  for (genvar offset = 0; offset < RoundsPerCycle; offset++) begin : g_round
    logic [1599:0] entering, leaving;
    logic [6:0] round_constant;
    for (genvar position = 0; position < 7; position++) begin : g_constant
      localparam logic [2**StepBits-1:0] Column = constant_column(offset, position);
      assign round_constant[position] = Column[step_q];
    end
    if (offset == 0) begin : g_first
      assign entering = absorbed;
    end else begin : g_next
      assign entering = g_round[offset-1].leaving;
    end
    keccak_round u_round (.state_i(entering), .constant_i(round_constant), .state_o(leaving));
  end

  for (genvar index = 0; index < 25; index++) begin : g_lane
    localparam int Low = 64 * index;
    keccak_lane #(.BlockMask(Mask[Low+:64])) u_lane (
        .clk_i, .clear_i(clears), .load_i(steps), .next_i(next_state[Low+:64]), .absorb_i,
        .block_i(block[Low+:64]), .lane_o(state_q[Low+:64]), .absorbed_o(absorbed[Low+:64])
    );
  end

  always_ff @(posedge clk_i) begin
    if (clears) step_q <= '0;
    else if (steps) step_q <= step_q == StepBits'(Steps - 1) ? '0 : step_q + 1'b1;
  end

endmodule
