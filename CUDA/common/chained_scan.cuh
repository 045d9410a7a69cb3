// A scan over the blocks of a running grid, so that a kernel can count and write in one pass
// (Merrill and Garland, "Single-pass parallel prefix scan with decoupled look-back", 2016).
//
// A block should move some 50 kB. With smaller ones, more start than the chain can serve.
#ifndef DIO_CHAIN_CUH
#define DIO_CHAIN_CUH

// Every thread of the grid calls the three functions, in this order.
struct dio_chain : dio_gpu_chain {
    // The block's place in the chain. Only blocks that already run come before it, so that waiting
    // for them ends.
    __device__ int64_t take_turn() const
    {
        __shared__ int64_t turn;
        if (threadIdx.x == 0)
            turn = dio_counter_add(words, 1);
        __syncthreads();
        return turn;
    }

    // Later blocks wait for this, so it comes as soon as the block's amount is known.
    __device__ void offer(int64_t turn, int64_t amount) const
    {
        if (threadIdx.x == 0)
            link(turn) = amount * STATES + OWN_BLOCK;
    }

    // The sum of the amounts of earlier turns.
    __device__ int64_t sum_before(int64_t turn, int64_t amount) const
    {
        __shared__ int64_t result;
        const int64_t sum = threadIdx.x < DIO_WARP ? look_back(turn) : 0;
        if (threadIdx.x == 0) {
            link(turn) = (sum + amount) * STATES + ALL_SO_FAR;
            result = sum;
            if (turn == gridDim.x - 1)
                dio_post(mailbox, sum + amount);
        }
        __syncthreads();
        return result;
    }

  private:
    // A link is a sum times STATES, plus what the sum covers.
    enum { NOTHING_YET, OWN_BLOCK, ALL_SO_FAR, STATES = 4 };

    __device__ volatile int64_t &link(int64_t turn) const
    {
        return words[1 + turn];
    }

    __device__ int64_t look_back(int64_t turn) const
    {
        int64_t sum = 0;
        unsigned complete = 0;
        for (int64_t earlier = turn - 1 - dio_lane(); !complete; earlier -= DIO_WARP) {
            int64_t seen = earlier < 0 ? ALL_SO_FAR : NOTHING_YET;
            while (seen == NOTHING_YET)
                seen = link(earlier);
            complete = __ballot_sync(DIO_ALL_LANES, seen % STATES == ALL_SO_FAR);
            sum += complete & dio_lanes_before() ? 0 : seen / STATES;
        }
        return dio_from_lane(dio_warp_scan(sum), DIO_WARP - 1);
    }
};

#endif
