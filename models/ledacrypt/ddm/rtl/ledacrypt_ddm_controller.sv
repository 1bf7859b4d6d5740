// Decodes commands, walks the schoolbook products column by column, then the two passes of the
// reduction.
//
// A slot multiplies word i of one operand by word j of the other. A column's slots have the same
// i + j, and one more slot after the last column sends the product's top word.
module ledacrypt_ddm_controller #(
    parameter  int P               = 1,
    parameter  int Bw              = 8,
    parameter  int Parts           = 2,
    parameter  int Rounds          = 1,
    parameter  int HandshakeCycles = 2,
    localparam int Words           = pqc_pkg::ceil_div(P, Bw),
    localparam int PartWords       = pqc_pkg::ceil_div(Words, Parts),
    localparam int AddressBits     = pqc_pkg::index_bits(Words),
    localparam int OffsetBits      = pqc_pkg::index_bits(PartWords),
    localparam int PartBits        = pqc_pkg::count_bits(2 * Parts),
    localparam int RoundBits       = pqc_pkg::index_bits(Rounds)
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    output logic [            7:0] phase_o,
    // The streams.
    input  logic                   command_valid_i,
    output logic                   command_ready_o,
    input  logic [            1:0] command_data_i,
    input  logic                   dense_valid_i,
    output logic                   dense_ready_o,
    output logic                   product_valid_o,
    input  logic                   product_ready_i,
    output logic                   product_last_o,
    // A word's place, while loading and while reducing.
    output logic [   PartBits-1:0] part_o,
    output logic [ OffsetBits-1:0] offset_o,
    output logic                   loads_a_o,
    output logic                   loads_b_o,
    // A slot: as it is issued, a cycle later, and three cycles later.
    output logic [ OffsetBits-1:0] i_o,
    output logic [ OffsetBits-1:0] j_o,
    output logic [  RoundBits-1:0] slot_round_o,
    output logic [      Parts-1:0] live_a_o,
    output logic [      Parts-1:0] live_b_o,
    output logic                   accumulates_o,
    output logic                   ends_column_o,
    // The reduction.
    output logic [   PartBits-1:0] fold_part_o,
    output logic                   result_read_o,
    output logic [AddressBits-1:0] read_address_o,
    output logic                   clears_o,
    output logic                   adds_o,
    output logic                   is_upper_o,
    output logic [AddressBits-1:0] write_address_o
);

  localparam int StepBits = pqc_pkg::count_bits(Words);
  localparam logic [OffsetBits-1:0] LastOffset = OffsetBits'(PartWords - 1);
  localparam logic [1:0] OpClear = 0, OpLoad = 1, OpMultiply = 2;
  localparam logic [3:0] Idle = 0, Clear = 1, Load = 2, Products = 3, ProductDrain = 4, Reduce = 5;
  localparam logic [3:0] ReduceDrain = 6, Output = 7, Acknowledge = 8;
  localparam logic [7:0] PhaseCommand = 0, PhaseClear = 1, PhaseLoad = 2, PhaseRequest = 3;
  localparam logic [7:0] PhaseProducts = 4, PhaseDrain = 5, PhaseReduce = 6, PhaseAcknowledge = 7;
  localparam logic [7:0] PhaseOutput = 8;

  logic [3:0] state_d, state_q;
  logic [StepBits-1:0] step_q;
  logic [RoundBits-1:0] round_q;
  logic [2:0] slot_valid_q, slot_ends_q;  // bit n: the slot issued n+1 cycles ago
  logic [AddressBits-1:0] fold_address_q, added_address_q;
  logic [HandshakeCycles-2:0] acknowledge_q;
  logic second_q;  // the second operand, or the second pass
  logic flushes_q, fold_adds_q, fold_is_upper_q, is_multiply_q;
  logic loads, multiplies, reduces, output_advances, outputs, is_last_step, drains_now;

  assign command_ready_o = acknowledge_q[HandshakeCycles-2];
  assign dense_ready_o = state_q == Load;
  assign loads = dense_ready_o && dense_valid_i;
  assign loads_a_o = loads && !second_q;
  assign loads_b_o = loads && second_q;
  assign clears_o = state_q == Clear;
  assign multiplies = state_q == Products;
  assign reduces = state_q == Reduce;
  assign output_advances = state_q == Output && (!product_valid_o || product_ready_i);
  assign outputs = output_advances && !product_last_o;
  assign is_last_step = step_q == StepBits'(reduces && second_q ? Words : Words - 1);

  assign drains_now = slot_valid_q[1:0] == '0;
  assign accumulates_o = slot_valid_q[2];
  assign ends_column_o = slot_valid_q[2] && slot_ends_q[2];
  assign result_read_o = fold_adds_q || outputs;
  assign read_address_o = state_q == Output ? AddressBits'(step_q) : fold_address_q;
  assign write_address_o = clears_o ? AddressBits'(step_q) : added_address_q;

  always_comb begin
    state_d = state_q;
    phase_o = PhaseCommand;
    case (state_q)
      Idle:
      if (command_valid_i) begin
        case (command_data_i)
          OpClear: state_d = Clear;
          OpLoad: state_d = Load;
          OpMultiply: state_d = Products;
          default: state_d = Output;
        endcase
        if (command_data_i == OpMultiply) phase_o = PhaseRequest;
      end
      Clear: begin
        phase_o = PhaseClear;
        if (is_last_step) state_d = Acknowledge;
      end
      Load: begin
        phase_o = PhaseLoad;
        if (loads_b_o && is_last_step) state_d = Acknowledge;
      end
      Products: begin
        phase_o = PhaseProducts;
        if (flushes_q && round_q == RoundBits'(Rounds - 1)) state_d = ProductDrain;
      end
      ProductDrain: begin
        phase_o = PhaseDrain;
        if (drains_now) state_d = Reduce;
      end
      Reduce: begin
        phase_o = PhaseReduce;
        if (second_q && is_last_step) state_d = ReduceDrain;
      end
      ReduceDrain: begin
        phase_o = PhaseDrain;
        if (!fold_adds_q) state_d = Acknowledge;
      end
      Output: begin
        phase_o = PhaseOutput;
        if (output_advances && product_last_o) state_d = Acknowledge;
      end
      default: begin
        if (is_multiply_q) phase_o = PhaseAcknowledge;
        if (command_ready_o) state_d = Idle;
      end
    endcase
  end

  // The slots, in Comba's order.
  always_ff @(posedge clk_i) begin
    slot_ends_q  <= {slot_ends_q[1:0], j_o == '0 || i_o == LastOffset};
    slot_round_o <= round_q;
    for (int part = 0; part < Parts; part++) begin
      live_a_o[part] <= !flushes_q && 32'(i_o) + part * PartWords < Words;
      live_b_o[part] <= !flushes_q && 32'(j_o) + part * PartWords < Words;
    end
    if (!multiplies || flushes_q) begin
      i_o <= '0;
      j_o <= '0;
      flushes_q <= 1'b0;
      round_q <= multiplies ? round_q + 1'b1 : '0;
    end else if (i_o == LastOffset) begin
      flushes_q <= j_o == LastOffset;
      i_o <= j_o == LastOffset ? '0 : j_o + 1'b1;
      j_o <= j_o == LastOffset ? '0 : LastOffset;
    end else begin
      i_o <= j_o == '0 ? '0 : i_o + 1'b1;
      j_o <= j_o == '0 ? i_o + 1'b1 : j_o - 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    state_q <= state_d;
    acknowledge_q <= (HandshakeCycles - 1)'({acknowledge_q, state_d == Acknowledge && state_q != Acknowledge});
    slot_valid_q <= {slot_valid_q[1:0], multiplies};
    if (clears_o || loads || reduces || outputs) step_q <= is_last_step ? '0 : step_q + 1'b1;

    if (state_q == Idle) begin
      is_multiply_q <= command_data_i == OpMultiply;
      second_q <= 1'b0;
      part_o <= '0;
      offset_o <= '0;
    end else if ((loads || reduces) && is_last_step) begin
      second_q <= 1'b1;
      part_o <= reduces ? PartBits'(P / Bw / PartWords) : '0;
      offset_o <= reduces ? OffsetBits'(P / Bw % PartWords) : '0;
    end else if (loads || reduces) begin
      if (offset_o == LastOffset) part_o <= part_o + 1'b1;
      offset_o <= offset_o == LastOffset ? '0 : offset_o + 1'b1;
    end

    // The second pass shifts pairs of words, so its first read only primes it.
    fold_adds_q <= reduces && !(second_q && step_q == '0);
    fold_is_upper_q <= second_q;
    fold_part_o <= part_o;
    fold_address_q <= AddressBits'(step_q) - AddressBits'(second_q);
    adds_o <= fold_adds_q;
    is_upper_o <= fold_is_upper_q;
    added_address_q <= fold_address_q;

    if (output_advances) begin
      product_valid_o <= outputs;
      product_last_o  <= outputs && is_last_step;
    end

    if (!rst_ni) begin
      state_q <= Idle;
      step_q <= '0;
      slot_valid_q <= '0;
      acknowledge_q <= '0;
      product_valid_o <= 1'b0;
      product_last_o <= 1'b0;
    end
  end

endmodule
