#include "gp/filter.hpp"

#include "gp/small.hpp"
#include "gp/states.hpp"

namespace corrfast::gp {
namespace {

// The filter is in information form, so a period's precision may be singular or zero. The way back
// is the smoother of Durbin and Koopman (Time Series Analysis by State Space Methods, chapter 4),
// whose r and N are also the adjoints of the states' mean and covariance.
template <int width>
class PaddedFilter final : public Filter {
    using Matrix = Small<width>;
    using Vector = SmallVector<width>;

public:
    PaddedFilter(const Problem& problem, Evidence& evidence)
        : evidence_(evidence),
          periods_(problem.periods),
          factors_(problem.factors),
          steps_(periods_),
          readings_(periods_ * factors_) {
        for (Index b = 0; b < factors(); ++b)
            rings_[b].level_scale = problem.factor_priors[b].level_scale;
    }

    double integrate(const Parameters& parameters) override {
        prepare(parameters);
        forward(false);
        return log_likelihood();
    }

    double differentiate(Parameters& parameters) override {
        prepare(parameters);
        forward(true);
        backward(parameters);
        return log_likelihood();
    }

    double predict(const Parameters& parameters, double* out) override {
        const double total = integrate(parameters);
        for (const Step& step : steps_) {
            for (Index b = 0; b < factors(); ++b) *out++ = step.mean[b];
            for (Index b = 0; b < factors(); ++b) *out++ = step.variance(b, b);
            *out++ = step.exponent - std::log(step.determinant) / 2;
        }
        return total;
    }

    // Matheron's rule: a path from the prior, plus the smoothed mean for what its own simulated
    // returns leave unexplained.
    [[gnu::flatten]] void draw(const Parameters& parameters, std::uint64_t seed, Index first,
                               double* out) override {
        prepare(parameters);
        normals_.restart(seed);
        paths_.resize(factors() * periods_);
        for (Index b = 0; b < factors(); ++b)
            rings_[b].process.draw(normals_, periods_, &paths_[b * periods_]);
        const double* noise = normals_.draw(std::ssize(paths_) + factors());
        double* levels = out + (periods_ - first) * factors();
        for (Index b = 0; b < factors(); ++b) {
            levels[b] = rings_[b].level_scale * *noise++;
            for (Index t = 0; t < periods_; ++t) paths_[b * periods_ + t] += levels[b];
        }
        for (Index t = 0; t < periods_; ++t) {
            const Matrix precision = precision_of(t);
            steps_[t].information -= precision.lazyProduct(path_at(t)) +
                                     correlated(precision, factors(), noise + t * factors());
        }
        forward(false);
        // A level never changes, so the filter's last word on it is also the smoother's.
        for (Index b = 0; b < factors(); ++b)
            if (rings_[b].level != no_level) levels[b] += states_.vector()[rings_[b].level];
        states_.reset(states_.size());
        for (Index t = periods_ - 1; t >= first; --t) {
            const Smoothed smoothed = smooth(t);
            const Vector beta = smoothed.mean + path_at(t);
            std::copy_n(beta.data(), factors(), out + (t - first) * factors());
            carry_back(t, smoothed);
            each_exit(t, [&](Ring& ring) { states_.vector()[ring.first + ring.slot] = 0; });
        }
    }

private:
    // A process's place among the states. The next state to enter takes `slot`.
    struct Ring {
        Process process;
        Index first, slot, entered;
        Index level;  // the state of the level, which follows all the processes' and never leaves
        double level_scale;
        Index notes;  // of a long process, within a period's tape: weights, slopes, slopes'
                      // covariances
    };

    struct Step {
        Vector information;  // x' P y
        Vector mean;         // of beta, from earlier periods
        Vector slope_mean;   // of a long beta's derivative by log rho, likewise
        Vector surprise;     // what the states' covariances with beta are multiplied by
        Matrix variance;     // of beta, from earlier periods
        Matrix kept, gain;   // (I + variance precision)^-1, and the precision times that
        double exponent, determinant;
    };

    struct Smoothed {
        Vector mean, score;  // of beta given all the returns; information - precision * mean
    };

    Index factors() const { return width == 1 ? 1 : factors_; }
    Reading* readings(Index t) { return &readings_[t * factors()]; }
    // The covariances of the states with each beta, from earlier periods; then the rings' notes.
    double* tape(Index t) { return &tape_[t * tape_stride_]; }

    Matrix precision_of(Index t) const {
        Matrix precision = Matrix::Zero();
        for (Index b = 0; b < factors(); ++b)
            for (Index c = 0; c <= b; ++c)
                precision(b, c) = precision(c, b) = evidence_.gram(t, b, c);
        return precision;
    }

    Vector path_at(Index t) const {
        return by_factor([&](Index b) { return paths_[b * periods_ + t]; });
    }

    template <class Entry>
    Vector by_factor(Entry entry) const {
        Vector vector = Vector::Zero();
        for (Index b = 0; b < factors(); ++b) vector[b] = entry(b);
        return vector;
    }

    void prepare(const Parameters& parameters) {
        Index size = 0;
        for (Index b = 0; b < factors(); ++b) {
            Ring& ring = rings_[b];
            ring.process.set(parameters.alpha[b], parameters.rho[b]);
            ring.first = size;
            ring.slot = ring.entered = 0;
            size += ring.process.size();
        }
        for (Index b = 0; b < factors(); ++b)
            rings_[b].level = rings_[b].level_scale > 0 ? size++ : no_level;
        states_.reset(size);
        for (Index b = 0; b < factors(); ++b)
            if (const Ring& ring = rings_[b]; ring.level != no_level)
                states_.row(ring.level)[ring.level] = ring.level_scale * ring.level_scale;
        tape_stride_ = factors() * states_.stride();
        scratch_.resize(2 * tape_stride_);
        for (Index b = 0; b < factors(); ++b) {
            rings_[b].notes = tape_stride_;
            if (rings_[b].process.is_long()) tape_stride_ += 2 * Process::knots + states_.stride();
        }
        if (std::ssize(tape_) < periods_ * tape_stride_) tape_.resize(periods_ * tape_stride_);
        for (Index t = 0; t < periods_; ++t)
            steps_[t].information =
                by_factor([&](Index b) { return evidence_.gram(t, factors(), b); });
    }

    [[gnu::flatten, gnu::noinline]] void forward(bool with_slopes) {
        for (Index t = 0; t < periods_; ++t) {
            for (Index b = 0; b < factors(); ++b) advance(t, rings_[b]);
            for (Index b = 0; b < factors(); ++b) read(t, b, with_slopes);
            observe(t);
        }
    }

    void advance(Index t, Ring& ring) {
        const Process& process = ring.process;
        for (const Index due = process.entered_by(t); ring.entered < due; ++ring.entered) {
            states_.replace(ring.first + ring.slot, ring.first, process.covariances(ring.slot),
                            process.size());
            if (++ring.slot == process.size()) ring.slot = 0;
        }
    }

    // Finds a beta's covariances with the states.
    void read(Index t, Index b, bool with_slopes) {
        const Ring& ring = rings_[b];
        const Process& process = ring.process;
        Reading reading{ring.first + ring.slot, nullptr, ring.level};
        if (process.is_long()) {
            double *weights = tape(t) + ring.notes, *slopes = weights + Process::knots;
            process.knot_weights(t, weights, slopes);
            reading = {ring.first, weights, ring.level};
            if (with_slopes) {
                states_.multiply({ring.first, slopes}, slopes + Process::knots);
                steps_[t].slope_mean[b] = Reading{ring.first, slopes}.of(states_.vector());
            }
        }
        states_.multiply(reading, tape(t) + b * states_.stride());
        readings(t)[b] = reading;
    }

    void observe(Index t) {
        const Index stride = states_.stride();
        const double* covariances = tape(t);
        Step& step = steps_[t];
        const Vector mean = by_factor([&](Index b) { return readings(t)[b].of(states_.vector()); });
        Matrix variance = Matrix::Zero();
        for (Index b = 0; b < factors(); ++b) {
            for (Index c = 0; c <= b; ++c)
                variance(b, c) = variance(c, b) = readings(t)[b].of(covariances + c * stride);
        }
        const Matrix precision = precision_of(t);
        const Vector residual = step.information - precision.lazyProduct(mean);
        Matrix kept = Matrix::Identity(), solved = precision;
        Eigen::Matrix<double, 1, width> across = residual.transpose();
        step.determinant = divide<width>(Matrix::Identity() + variance.lazyProduct(precision),
                                         factors(), kept, solved, across);
        const Vector surprise = across.transpose();
        const Matrix gain = (solved + solved.transpose()) / 2, loss = -gain;
        // The joint exponent at the updated mean. That is its maximum, so rounding cannot raise it.
        const Vector shift = variance.lazyProduct(surprise), updated = mean + shift;
        const double explained = updated.dot(2 * step.information - precision.lazyProduct(updated));
        step.exponent =
            evidence_.log_peak(t) +
            (explained - evidence_.gram(t, factors(), factors()) - shift.dot(surprise)) / 2;
        step.mean = mean;
        step.variance = variance;
        step.kept = kept;
        step.gain = gain;
        step.surprise = surprise;

        product<Write::set>(factors(), factors(), stride, {loss.data(), width, 1},
                            {covariances, stride}, {scratch_.data(), stride});
        product<Write::add>(states_.size(), factors(), stride, {covariances, 1, stride},
                            {scratch_.data(), stride}, {states_.row(0), stride});
        for (Index b = 0; b < factors(); ++b)
            add_multiple(states_.vector(), surprise[b], covariances + b * stride, stride);
    }

    double log_likelihood() const {
        // Each determinant is at least 1, unless rounding has swamped the period's variance.
        double exponent = 0, determinant = 1;
        for (const Step& step : steps_) {
            if (!(step.determinant > 0.5)) return not_a_number;
            exponent += step.exponent;
            if ((determinant *= step.determinant) > 1e50)
                exponent -= std::log(std::exchange(determinant, 1)) / 2;
        }
        return exponent - std::log(determinant) / 2;
    }

    Smoothed smooth(Index t) {
        const Index stride = states_.stride();
        const Step& step = steps_[t];
        const Vector later =
            by_factor([&](Index b) { return dot(tape(t) + b * stride, states_.vector(), stride); });
        const Vector score = step.surprise - step.gain.lazyProduct(later);
        return {step.mean + step.variance.lazyProduct(score) + later, score};
    }

    void carry_back(Index t, const Smoothed& smoothed) {
        for (Index b = 0; b < factors(); ++b)
            readings(t)[b].add_to(states_.vector(), smoothed.score[b]);
    }

    // Visits the states that entered at period t, last first; the ring's `slot` is theirs.
    template <class Visit>
    void each_exit(Index t, Visit visit) {
        for (Index b = 0; b < factors(); ++b) {
            Ring& ring = rings_[b];
            for (const Index due = t ? ring.process.entered_by(t - 1) : 0; ring.entered > due;
                 --ring.entered) {
                ring.slot = (ring.slot ? ring.slot : ring.process.size()) - 1;
                visit(ring);
            }
        }
    }

    [[gnu::flatten]] void backward(Parameters& parameters) {
        states_.reset(states_.size());
        parameters.by_log_rho.setZero();
        for (Index b = 0; b < factors(); ++b) rings_[b].process.clear_adjoints();
        for (Index t = periods_ - 1; t >= 0; --t) {
            undo_observation(t, parameters.by_log_rho.data());
            each_exit(t, [&](Ring& ring) { undo_entry(ring); });
        }
        for (Index b = 0; b < factors(); ++b) {
            const auto [by_alpha, by_rho] = rings_[b].process.slopes();
            parameters.by_log_alpha[b] = by_alpha;
            parameters.by_log_rho[b] += by_rho;
        }
    }

    void undo_observation(Index t, double* by_log_rho) {
        const Index stride = states_.stride();
        const Step& step = steps_[t];
        const double* covariances = tape(t);
        double *curved = scratch_.data(), *change = curved + factors() * stride;
        const Smoothed smoothed = smooth(t);

        product<Write::set>(factors(), states_.size(), stride, {covariances, stride, 1},
                            {states_.row(0), stride}, {curved, stride});
        // How much later periods reduce the covariance of the states with beta.
        Matrix later = Matrix::Zero();
        for (Index b = 0; b < factors(); ++b)
            for (Index c = 0; c <= b; ++c)
                later(b, c) = later(c, b) =
                    dot(covariances + b * stride, curved + c * stride, stride);
        record_moments(t, smoothed.mean, later);

        const Matrix loss = -step.gain, gained = later.lazyProduct(step.gain);
        const Matrix curvature = step.gain + step.gain.lazyProduct(gained);
        product<Write::set>(factors(), factors(), stride, {loss.data(), width, 1}, {curved, stride},
                            {change, stride});
        for (Index b = 0; b < factors(); ++b, change += stride) {
            if (rings_[b].process.is_long())
                by_log_rho[b] += slope_through_weights(t, b, smoothed.score, curvature, change);
            for (Index c = 0; c < factors(); ++c)
                readings(t)[c].add_to(change, curvature(c, b) / 2);
            states_.add_both_ways(readings(t)[b], change);
        }
        carry_back(t, smoothed);
    }

    void record_moments(Index t, const Vector& mean, const Matrix& later) {
        const Step& step = steps_[t];
        const Matrix reduced = step.variance - later.lazyProduct(step.kept.transpose());
        const Matrix variance = step.kept.lazyProduct(reduced);
        for (Index b = 0; b < factors(); ++b) {
            for (Index c = 0; c <= b; ++c)
                evidence_.moment(t, b, c) = variance(b, c) + mean[b] * mean[c];
            evidence_.moment(t, factors(), b) = -mean[b];
        }
    }

    // The smoothed expectation of d beta / d log rho times the period's score for that beta.
    double slope_through_weights(Index t, Index b, const Vector& score, const Matrix& curvature,
                                 const double* change) {
        const Index stride = states_.stride();
        const double* covariances = tape(t) + rings_[b].notes + 2 * Process::knots;
        const Vector with_beta = by_factor([&](Index c) { return readings(t)[c].of(covariances); });
        const double mean = steps_[t].slope_mean[b] + with_beta.dot(score) +
                            dot(covariances, states_.vector(), stride);
        return mean * score[b] - with_beta.dot(curvature.col(b)) - dot(covariances, change, stride);
    }

    void undo_entry(Ring& ring) {
        const Index state = ring.first + ring.slot;
        const double own = states_.vector()[state];
        const double *others = states_.vector() + ring.first,
                     *row = states_.row(state) + ring.first;
        double* adjoints = ring.process.adjoints(ring.slot);
        for (Index i = 0; i < ring.process.size(); ++i) adjoints[i] += own * others[i] - row[i];
        states_.replace(state, 0, nullptr, 0);
    }

    Evidence& evidence_;
    const Index periods_, factors_;
    std::array<Ring, width> rings_;
    States states_;
    std::vector<Step> steps_;
    std::vector<Reading> readings_;
    Index tape_stride_;
    Buffer<double> tape_, scratch_, paths_;
    Normals normals_;
};

}  // namespace

std::unique_ptr<Filter> make_filter(const Problem& problem, Evidence& evidence) {
    if (problem.factors == 1) return std::make_unique<PaddedFilter<1>>(problem, evidence);
    if (problem.factors <= 4) return std::make_unique<PaddedFilter<4>>(problem, evidence);
    if (problem.factors <= 8) return std::make_unique<PaddedFilter<8>>(problem, evidence);
    return std::make_unique<PaddedFilter<most_factors>>(problem, evidence);
}

}  // namespace corrfast::gp
