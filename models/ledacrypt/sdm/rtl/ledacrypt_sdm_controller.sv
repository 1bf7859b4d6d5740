// Decodes commands and runs all cores in lock-step rounds.
//
// A round: Fetch reads its positions, SetUp finds their start words, Read takes Words + 1 cycles,
// and Drain lasts until the last word has been added to the accumulators.
module ledacrypt_sdm_controller #(
    parameter  int Words           = 1,
    parameter  int Weight          = 1,
    parameter  int Cores           = 1,
    parameter  int Rounds          = 1,
    parameter  int ShifterStages   = 1,
    parameter  int HandshakeCycles = 2,
    localparam int AddressBits     = pqc_pkg::index_bits(Words),
    localparam int WeightBits      = pqc_pkg::count_bits(Weight),
    localparam int BankBits        = pqc_pkg::index_bits(Cores),
    localparam int RoundBits       = pqc_pkg::index_bits(Rounds)
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    output logic [            7:0] phase_o,
    // The streams.
    input  logic                   command_valid_i,
    output logic                   command_ready_o,
    input  logic [ WeightBits+1:0] command_data_i,
    input  logic                   dense_valid_i,
    output logic                   dense_ready_o,
    input  logic                   positions_valid_i,
    output logic                   positions_ready_o,
    output logic                   product_valid_o,
    input  logic                   product_ready_i,
    output logic                   product_last_o,
    // The position memory.
    output logic [  RoundBits-1:0] round_o,
    output logic [   BankBits-1:0] bank_o,
    output logic                   stores_position_o,
    output logic                   fetches_o,
    // The cores.
    output logic [      Cores-1:0] active_o,
    output logic                   loads_o,
    output logic [AddressBits-1:0] load_address_o,
    output logic                   sets_up_o,
    output logic                   reads_o,
    output logic                   accumulator_read_o,
    output logic [AddressBits-1:0] read_address_o,
    output logic                   clears_o,
    output logic                   accumulates_o,
    output logic [AddressBits-1:0] write_address_o,
    // The XOR tree.
    output logic                   output_advances_o,
    output logic                   merges_last_o
);

  localparam int StepBits = pqc_pkg::count_bits(Words);
  localparam logic [1:0] OpClear = 0, OpLoad = 1, OpMultiply = 2;
  localparam logic [3:0] Idle = 0, Clear = 1, Load = 2, Positions = 3, Fetch = 4, SetUp = 5;
  localparam logic [3:0] Read = 6, Drain = 7, Output = 8, Acknowledge = 9;
  localparam logic [7:0] PhaseCommand = 0, PhaseClear = 1, PhaseLoad = 2, PhasePositions = 3;
  localparam logic [7:0] PhaseRequest = 4, PhaseFetch = 5, PhaseMonomials = 6, PhaseDrain = 7;
  localparam logic [7:0] PhaseAcknowledge = 8, PhaseOutput = 9;

  logic [3:0] state_d, state_q;
  logic [1:0] opcode;
  logic [StepBits-1:0] step_q;  // the word, or the read of a round
  logic [WeightBits-1:0] count, stored_q, remaining_q;
  logic [AddressBits-1:0] sum_address_q, write_address_q;
  logic [ShifterStages:0] in_flight_q;  // bit i: the read of i+1 cycles ago yields a word
  logic [HandshakeCycles-2:0] acknowledge_q;
  logic is_multiply_q, merge_valid_q, is_last_step, is_last_round, merges;

  assign {count, opcode} = command_data_i;
  assign is_last_step = step_q == StepBits'(reads_o ? Words : Words - 1);
  assign is_last_round = 32'(remaining_q) < Cores + 1;

  assign command_ready_o = acknowledge_q[HandshakeCycles-2];
  assign dense_ready_o = state_q == Load;
  assign positions_ready_o = state_q == Positions;
  assign loads_o = dense_ready_o && dense_valid_i;
  assign load_address_o = AddressBits'(step_q);
  assign stores_position_o = positions_ready_o && positions_valid_i;
  assign fetches_o = state_q == Fetch;
  assign sets_up_o = state_q == SetUp;
  assign reads_o = state_q == Read;
  assign clears_o = state_q == Clear;
  assign active_o = ~({Cores{1'b1}} << remaining_q);

  assign output_advances_o = state_q == Output && (!product_valid_o || product_ready_i);
  assign merges = output_advances_o && !merges_last_o && !product_last_o;

  // A sum is read one cycle before its shifted word arrives, and written back in that cycle.
  assign accumulator_read_o = in_flight_q[ShifterStages] || merges;
  assign read_address_o = state_q == Output ? AddressBits'(step_q) : sum_address_q;
  assign write_address_o = clears_o ? AddressBits'(step_q) : write_address_q;

  always_comb begin
    state_d = state_q;
    phase_o = PhaseCommand;
    case (state_q)
      Idle:
      if (command_valid_i) begin
        case (opcode)
          OpClear: state_d = Clear;
          OpLoad: state_d = Load;
          OpMultiply: state_d = stored_q == '0 ? Acknowledge : Fetch;
          default: state_d = Output;
        endcase
        if (opcode == OpMultiply) phase_o = PhaseRequest;
      end
      Clear: begin
        phase_o = PhaseClear;
        if (is_last_step) state_d = Acknowledge;
      end
      Load: begin
        phase_o = PhaseLoad;
        if (loads_o && is_last_step) state_d = remaining_q == '0 ? Acknowledge : Positions;
      end
      Positions: begin
        phase_o = PhasePositions;
        if (stores_position_o && remaining_q == WeightBits'(1)) state_d = Acknowledge;
      end
      Fetch, SetUp: begin
        phase_o = PhaseFetch;
        state_d = fetches_o ? SetUp : Read;
      end
      Read: begin
        phase_o = PhaseMonomials;
        if (is_last_step) state_d = Drain;
      end
      Drain: begin
        phase_o = PhaseDrain;
        if (in_flight_q == '0) state_d = is_last_round ? Acknowledge : Fetch;
      end
      Output: begin
        phase_o = PhaseOutput;
        if (output_advances_o && product_last_o) state_d = Acknowledge;
      end
      default: begin
        if (is_multiply_q) phase_o = PhaseAcknowledge;
        if (command_ready_o) state_d = Idle;
      end
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= state_d;
    acknowledge_q <= (HandshakeCycles - 1)'({acknowledge_q, state_d == Acknowledge && state_q != Acknowledge});
    if (clears_o || loads_o || reads_o || merges) step_q <= is_last_step ? '0 : step_q + 1'b1;

    // The first read only primes the shifter; each later one yields a word.
    in_flight_q <= (ShifterStages + 1)'({in_flight_q, reads_o && step_q != '0});
    accumulates_o <= in_flight_q[ShifterStages];
    write_address_q <= sum_address_q;
    if (sets_up_o) sum_address_q <= '0;
    else if (in_flight_q[ShifterStages]) sum_address_q <= sum_address_q + 1'b1;

    if (state_q == Idle && command_valid_i) begin
      is_multiply_q <= opcode == OpMultiply;
      round_o <= '0;
      bank_o <= '0;
      remaining_q <= opcode == OpLoad ? count : stored_q;
      if (opcode == OpLoad) stored_q <= count;
    end else if (stores_position_o) begin
      bank_o <= bank_o == BankBits'(Cores - 1) ? '0 : bank_o + 1'b1;
      if (bank_o == BankBits'(Cores - 1)) round_o <= round_o + 1'b1;
      remaining_q <= remaining_q - 1'b1;
    end else if (state_q == Drain && in_flight_q == '0) begin
      round_o <= round_o + 1'b1;
      remaining_q <= remaining_q - WeightBits'(Cores);
    end

    if (output_advances_o) begin
      merge_valid_q   <= merges;
      merges_last_o   <= merges && is_last_step;
      product_valid_o <= merge_valid_q;
      product_last_o  <= merges_last_o;
    end

    if (!rst_ni) begin
      state_q <= Idle;
      step_q <= '0;
      stored_q <= '0;
      in_flight_q <= '0;
      acknowledge_q <= '0;
      merge_valid_q <= 1'b0;
      merges_last_o <= 1'b0;
      product_valid_o <= 1'b0;
      product_last_o <= 1'b0;
    end
  end

endmodule
