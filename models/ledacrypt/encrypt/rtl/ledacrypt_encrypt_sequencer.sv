// Gives the multiplier its commands: clear; for each key block load and multiply; output. It
// takes each error block's weight just before that block is needed.
module ledacrypt_encrypt_sequencer #(
    parameter int Products = 1,
    parameter int Words    = 1
) (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       start_valid_i,
    input  logic       start_data_i,
    input  logic       error_valid_i,
    input  logic       key_fires_i,
    input  logic       acknowledged_i,
    output logic       commands_o,
    output logic [1:0] opcode_o,
    output logic       is_pkc_o,
    output logic       wants_weight_o,
    output logic       wants_key_o,      // a load takes the key block first,
    output logic       wants_operand_o,  // and then its other operand
    output logic       outputs_o
);

  localparam int CountBits = pqc_pkg::count_bits(Words);
  // A state that gives a command has that command's opcode in its low bits.
  localparam logic [2:0] Idle = 0, Weight = 1, Clear = 4, Load = 5, Multiply = 6, Output = 7;

  logic [2:0] state_q;
  logic [1:0] block_q;
  logic [CountBits-1:0] key_words_q;

  assign {commands_o, opcode_o} = state_q;
  assign wants_weight_o = state_q == Weight;
  assign wants_key_o = state_q == Load && key_words_q != CountBits'(Words);
  assign wants_operand_o = state_q == Load && !wants_key_o;
  assign outputs_o = state_q == Output;

  always_ff @(posedge clk_i) begin
    case (state_q)
      Idle: begin
        is_pkc_o <= start_data_i;
        block_q  <= '0;
        if (start_valid_i) state_q <= Clear;
      end
      Clear: if (acknowledged_i) state_q <= Weight;
      Weight: begin
        key_words_q <= '0;
        if (error_valid_i) state_q <= block_q == 2'(Products) ? Output : Load;
      end
      Load: begin
        if (key_fires_i) key_words_q <= key_words_q + 1'b1;
        if (acknowledged_i) state_q <= Multiply;
      end
      Multiply:
      if (acknowledged_i) begin
        block_q <= block_q + 1'b1;
        state_q <= Weight;
      end
      default: if (acknowledged_i) state_q <= Idle;
    endcase
    if (!rst_ni) state_q <= Idle;
  end

endmodule
