// Decides when the tape units, the MPC and the commitment units start on which repetition.
module picnic_sequencer #(
    parameter  int Repetitions    = 2,
    parameter  int Overlap        = 0,  // none, tapes, full
    localparam int RepetitionBits = picnic_pkg::RepetitionBits
) (
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic                      runs_i,
    input  logic                      mpc_idle_i,
    input  logic                      all_idle_i,
    output logic                      addresses_o,         // reads the next tapes' seeds
    output logic                      start_tapes_o,
    output logic                      start_mpc_o,
    output logic                      start_commitments_o,
    output logic                      advances_o,          // the MPC's views move on
    output logic                      stores_o,
    output logic                      second_word_o,
    output logic                      finishing_o,
    // The repetition that each kind of unit started on last; all ones before the first.
    output logic [RepetitionBits-1:0] taped_o,
    output logic [RepetitionBits-1:0] committed_o
);

  localparam int None = 0, Tapes = 1, Full = 2;
  localparam logic [RepetitionBits-1:0] Last = RepetitionBits'(Repetitions - 1);
  localparam logic [2:0] Address = 3'd0, StartTapes = 3'd1, AwaitTapes = 3'd2, StartMpc = 3'd3;
  localparam logic [2:0] AwaitMpc = 3'd4, AwaitAll = 3'd5, Store = 3'd6;

  logic [2:0] stage_q;
  logic [RepetitionBits-1:0] taped_q, simulated_q, committed_q;
  logic has_more_tapes, ends_mpc;

  assign {taped_o, committed_o} = {taped_q, committed_q};
  assign has_more_tapes = taped_q != Last;
  assign ends_mpc = stage_q == AwaitMpc && mpc_idle_i;
  assign advances_o = stage_q == StartMpc;
  assign addresses_o =
      runs_i && stage_q == Address || Overlap != None && advances_o && has_more_tapes;
  assign start_tapes_o = stage_q == StartTapes ||
      has_more_tapes && (Overlap == Tapes && ends_mpc || Overlap == Full && advances_o);
  assign start_mpc_o = advances_o && simulated_q != taped_q;
  assign start_commitments_o =
      Overlap == Full ? advances_o && committed_q != simulated_q : ends_mpc;
  assign second_word_o = stage_q == Store;
  assign stores_o = (second_word_o || stage_q == AwaitAll && all_idle_i) && !(&committed_q);
  assign finishing_o = second_word_o && committed_q == Last;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || finishing_o) begin
      stage_q <= Address;
      {taped_q, simulated_q, committed_q} <= {(3 * RepetitionBits) {1'b1}};
    end else begin
      if (start_tapes_o) taped_q <= taped_q + 1'b1;
      if (start_mpc_o) simulated_q <= taped_q;
      if (start_commitments_o) committed_q <= simulated_q;
      case (stage_q)
        Address: if (runs_i) stage_q <= StartTapes;
        StartTapes: stage_q <= AwaitTapes;
        AwaitTapes: if (all_idle_i) stage_q <= StartMpc;
        StartMpc: stage_q <= Overlap == Full ? AwaitAll : AwaitMpc;
        AwaitMpc: if (mpc_idle_i) stage_q <= AwaitAll;
        AwaitAll: if (all_idle_i) stage_q <= Store;
        default: stage_q <= Overlap == None ? Address : StartMpc;
      endcase
    end
  end

endmodule
