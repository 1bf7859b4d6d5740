// Multiplies a dense polynomial by a sparse one in GF(2)[x]/(x^P + 1), Cores positions at a time.
//
// Commands: clear the accumulators; load the dense operand and up to Weight positions; multiply,
// adding to the accumulators; output their XOR. A command is held until `ready` acknowledges it.
module ledacrypt_sdm #(
    parameter  int P               = 14939,
    parameter  int Weight          = 136,
    parameter  int Bw              = 64,
    parameter  int Cores           = 10,
    parameter  int PipelineDepth   = 5,      // at least 4
    parameter  int HandshakeCycles = 2,      // at least 2
    localparam int Words           = pqc_pkg::ceil_div(P, Bw),
    localparam int AddressBits     = pqc_pkg::index_bits(Words),
    localparam int PositionBits    = AddressBits + pqc_pkg::index_bits(Bw),
    localparam int WeightBits      = pqc_pkg::count_bits(Weight)
) (
    input  logic                    clk_i,
    input  logic                    rst_ni,
    input  logic                    command_valid_i,
    output logic                    command_ready_o,
    input  logic [  WeightBits+1:0] command_data_i,
    input  logic                    command_last_i,
    input  logic                    dense_valid_i,
    output logic                    dense_ready_o,
    input  logic [          Bw-1:0] dense_data_i,
    input  logic                    dense_last_i,
    input  logic                    positions_valid_i,
    output logic                    positions_ready_o,
    input  logic [PositionBits-1:0] positions_data_i,
    input  logic                    positions_last_i,
    output logic                    product_valid_o,
    input  logic                    product_ready_i,
    output logic [          Bw-1:0] product_data_o,
    output logic                    product_last_o,
    output logic [             7:0] phase_o
);

  localparam int Rounds = Weight > 0 ? pqc_pkg::ceil_div(Weight, Cores) : 1;
  localparam int ShifterStages = PipelineDepth - 4;

  logic [pqc_pkg::index_bits(Rounds)-1:0] round;
  logic [pqc_pkg::index_bits(Cores)-1:0] bank;
  logic [AddressBits-1:0] load_address, read_address, write_address;
  logic [Cores*PositionBits-1:0] positions;
  logic [Cores*Bw-1:0] sums;
  logic [Cores-1:0] active;
  logic stores_position, fetches, loads, sets_up, reads, accumulator_read, clears, accumulates;
  logic output_advances, merges_last;

  // The controller counts the words itself.
  logic unused_last;
  assign unused_last = command_last_i ^ dense_last_i ^ positions_last_i;

  ledacrypt_sdm_controller #(
      .Words(Words), .Weight(Weight), .Cores(Cores), .Rounds(Rounds),
      .ShifterStages(ShifterStages), .HandshakeCycles(HandshakeCycles)
  ) u_controller (
      .round_o           (round),
      .bank_o            (bank),
      .stores_position_o (stores_position),
      .fetches_o         (fetches),
      .active_o          (active),
      .loads_o           (loads),
      .load_address_o    (load_address),
      .sets_up_o         (sets_up),
      .reads_o           (reads),
      .accumulator_read_o(accumulator_read),
      .read_address_o    (read_address),
      .clears_o          (clears),
      .accumulates_o     (accumulates),
      .write_address_o   (write_address),
      .output_advances_o (output_advances),
      .merges_last_o     (merges_last),
      .*
  );

  ledacrypt_sdm_position_memory #(
      .Cores(Cores), .Rounds(Rounds), .PositionBits(PositionBits)
  ) u_position_memory (
      .clk_i,
      .round_i          (round),
      .bank_i           (bank),
      .stores_position_i(stores_position),
      .position_i       (positions_data_i),
      .fetches_i        (fetches),
      .positions_o      (positions)
  );

  for (genvar core = 0; core < Cores; core++) begin : g_core
    ledacrypt_sdm_core #(.P(P), .Bw(Bw), .ShifterStages(ShifterStages)) u_core (
        .clk_i,
        .loads_i           (loads),
        .load_address_i    (load_address),
        .dense_i           (dense_data_i),
        .sets_up_i         (sets_up),
        .active_i          (active[core]),
        .position_i        (positions[core*PositionBits+:PositionBits]),
        .reads_i           (reads),
        .accumulator_read_i(accumulator_read),
        .read_address_i    (read_address),
        .clears_i          (clears),
        .accumulates_i     (accumulates),
        .write_address_i   (write_address),
        .sum_o             (sums[core*Bw+:Bw])
    );
  end

  ledacrypt_sdm_xor_tree #(.Cores(Cores), .Bw(Bw), .TailBits(P - (Words - 1) * Bw)) u_xor_tree (
      .clk_i,
      .advances_i(output_advances),
      .is_last_i (merges_last),
      .sums_i    (sums),
      .product_o (product_data_o)
  );

endmodule
