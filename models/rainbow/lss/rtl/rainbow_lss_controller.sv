// Steps the solver through one operation, which the top bit of the matrix words chooses.
module rainbow_lss_controller #(
    parameter  int N         = 2,
    parameter  int Rows      = 2,
    localparam int IndexBits = pqc_pkg::index_bits(N)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 matrix_valid_i,
    output logic                 matrix_ready_o,
    input  logic                 asks_products_i,
    output logic                 result_valid_o,
    input  logic                 result_ready_i,
    output logic                 result_last_o,
    output logic [          7:0] phase_o,
    output logic [IndexBits-1:0] row_o,
    output logic                 multiplies_o,  // the operation at hand
    output logic                 load_o,
    output logic [     Rows-1:0] load_aux_o,    // for each row of PEs
    output logic                 solve_o,
    input  logic                 done_i,
    output logic                 store_o
);

  localparam int SlotBits = pqc_pkg::index_bits(Rows);
  localparam logic [2:0] Load = 0, LoadAux = 1, Solve = 2, Multiply = 3, Unload = 4;

  logic [2:0] state_q;
  logic [SlotBits-1:0] slot_q;
  logic last_row, last_slot, takes_aux, steps_row;

  assign phase_o        = 8'(state_q);
  assign matrix_ready_o = state_q == Load || state_q == LoadAux;
  assign result_valid_o = state_q == Unload;
  assign result_last_o  = !multiplies_o || last_row;
  assign load_o         = state_q == Load && matrix_valid_i;
  assign takes_aux      = state_q == LoadAux && matrix_valid_i;
  assign load_aux_o     = Rows'(takes_aux) << slot_q;
  assign solve_o        = state_q == Solve;
  assign store_o        = state_q == Multiply;

  assign last_row       = row_o == IndexBits'(N - 1);
  assign last_slot      = last_row || slot_q == SlotBits'(Rows - 1);
  assign steps_row      = load_o || takes_aux || (result_valid_o && result_ready_i && multiplies_o);

  always_ff @(posedge clk_i) begin
    if (steps_row) row_o <= last_row ? '0 : row_o + 1'b1;
    if (takes_aux) slot_q <= last_slot ? '0 : slot_q + 1'b1;
    if (load_o) multiplies_o <= asks_products_i;
    case (state_q)
      Load:     if (load_o && last_row) state_q <= asks_products_i ? LoadAux : Solve;
      LoadAux:  if (takes_aux && last_slot) state_q <= Multiply;
      Solve:    if (done_i) state_q <= Unload;
      Multiply: state_q <= row_o == '0 ? Unload : LoadAux;
      default:  if (result_ready_i && result_last_o) state_q <= Load;
    endcase
    if (!rst_ni) begin
      state_q      <= Load;
      row_o        <= '0;
      slot_q       <= '0;
      multiplies_o <= 1'b0;
    end
  end

endmodule
